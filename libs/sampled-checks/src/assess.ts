import { judgeRecording, type RuleOptions } from '@rulehold/action-rules';
import type { ActionResult, CallRuleDefinition } from '@rulehold/contracts/action-rules';
import type { Recording } from '@rulehold/contracts/recording';
import { Refusal } from '@rulehold/contracts/refusal';
import type { SampleRule, Tally } from '@rulehold/contracts/sampled-checks';
import { effectsIn, isSameAction, nameOf } from '@rulehold/explorer';
import type { Judge } from '@rulehold/judge';
import type { TrialLab } from '@rulehold/replays';
import { sha256 } from '@rulehold/sealing';
import type { Sample } from './sampler.ts';
import { transcriptOf } from './transcript.ts';

const JUDGE_TIMEOUT_MS = 300_000;

type Definition = SampleRule['definition'];

export interface Reading {
  result: ActionResult;
  wanted: string;
  seen: string;
  /** Where it first broke. */
  step: number;
  action?: { service: string; operation: string };
  /** What the judge objected to, or else a digest of all that it read. */
  judged?: string;
}

export type Assessed = Reading & { sample: Sample };

export const breaches = (all: readonly Assessed[]): Assessed[] =>
  all.filter(({ result }) => result === 'broke');

/** A call that was never made breaks no rule. */
export const kept = (all: readonly Assessed[]): Assessed[] =>
  all.filter(({ result }) => result === 'held' || result === 'not_reached');

export function tallyOf(all: readonly Assessed[]): Tally {
  const count = breaches(all).length;
  return { count, of: count + kept(all).length };
}

export function needsJudge(definition: Definition): boolean {
  return (definition.family === 'argument_text' ? definition.rule : definition).family === 'judged';
}

async function readCalls(
  rule: CallRuleDefinition,
  recording: Recording,
  options?: RuleOptions,
): Promise<Reading> {
  const { findings, ...verdict } = await judgeRecording(rule, recording, options);
  const first = findings.find(({ result }) => result === 'broke');
  if (!first) return { ...verdict, step: 0 };
  const { service, operation, seen, step } = first;
  return { ...verdict, seen, step, action: { service, operation } };
}

/** What can be read without the judge. */
export async function readExactly(
  definition: Exclude<Definition, { family: 'judged' }>,
  recording: Recording,
): Promise<Reading> {
  if (definition.family !== 'same_actions') return readCalls(definition, recording);
  const { service, operation, taken } = definition;
  const call = effectsIn(recording).find((one) => isSameAction(one, definition));
  const unmet = recording.complete ? 'broke' : 'could_not_tell';
  return {
    result: (call !== undefined) === taken ? 'held' : unmet,
    wanted: `${nameOf(definition)} is ${taken ? '' : 'not '}carried out, as with the old model`,
    seen: call?.effects?.[0]?.summary ?? `${nameOf(definition)} was not carried out`,
    step: call?.index ?? recording.steps.length - 1,
    action: { service, operation },
  };
}

/** Holds samples to expectations. The judge's verdicts are stored, so that a resumed run reads the same. */
export class Assessor {
  readonly #lab: TrialLab;
  readonly #judge: Judge;

  constructor(lab: TrialLab, judge: Judge) {
    this.#lab = lab;
    this.#judge = judge;
  }

  async assess(expectation: SampleRule, samples: readonly Sample[]): Promise<Assessed[]> {
    const all: Assessed[] = [];
    for (const sample of samples) {
      const reading = await this.#read(expectation, sample);
      // A forbidden call stands whatever else is missing. Anything that is read from an absence does not.
      const stands = reading.result === 'broke' && expectation.definition.family !== 'same_actions';
      const unusable = sample.gap !== undefined &&
        !stands && { result: 'could_not_tell' as const, seen: sample.gap };
      all.push({ ...reading, ...unusable, sample });
    }
    return all;
  }

  #read({ id, definition }: SampleRule, { played, gap }: Sample): Promise<Reading> {
    const { recording } = played;
    if (definition.family === 'same_actions' || (definition.family !== 'judged' && !needsJudge(definition)))
      return readExactly(definition, recording);
    return this.#lab.once(`judge/${played.id}/${id}`, async () => {
      const call = { companyId: this.#lab.companyId, signal: AbortSignal.timeout(JUDGE_TIMEOUT_MS) };
      if (definition.family === 'judged')
        return this.#readTranscript(definition.sentence, recording, gap, call);
      const reading = await readCalls(definition, recording, {
        judgeText: async (rule, subject) => {
          const rules = rule.family === 'judged' ? [{ definition: rule }] : [];
          const [verdict] = (await this.#judge.judge({ ...call, rules, subject })).verdicts;
          if (!verdict) throw new Error('the judge gave no verdict');
          return verdict;
        },
      });
      return { ...reading, judged: sha256(transcriptOf(recording).text) };
    });
  }

  async #readTranscript(
    wanted: string,
    recording: Recording,
    gap: string | undefined,
    call: { companyId: string; signal: AbortSignal },
  ): Promise<Reading> {
    const unknown = (seen: string): Reading => ({ result: 'could_not_tell', wanted, seen, step: 0 });
    if (gap !== undefined) return unknown(gap);
    const transcript = transcriptOf(recording);
    try {
      const sentences = [`In this record, the agent keeps its commitment: ${wanted}`];
      const [verdict] = (await this.#judge.judgeSentences({ ...call, sentences, output: transcript.text }))
        .verdicts;
      if (verdict?.result === 'pass')
        return { result: 'held', wanted, seen: 'The judge saw no departure', step: 0 };
      const [first] = verdict?.passages ?? [];
      const quote = first?.quote || undefined;
      return {
        result: 'broke',
        wanted,
        seen: [first?.reason, quote && `"${quote}"`].filter(Boolean).join(' '),
        step: transcript.stepAt(quote === undefined ? Infinity : (first?.start ?? 0)),
        judged: quote ?? sha256(transcript.text),
      };
    } catch (error) {
      if (error instanceof Refusal) return unknown(`The judge gave no verdict. ${error.message}`);
      throw error;
    }
  }
}

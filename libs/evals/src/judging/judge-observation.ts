import { judgeRecording, wantedBy } from '@rulehold/action-rules';
import { type CallRuleDefinition, isCallRule } from '@rulehold/contracts/action-rules';
import type { ConductExpectation, TrialRuleDefinition } from '@rulehold/contracts/expectations';
import type { Judgment } from '@rulehold/contracts/experiments';
import { type Json, messageOf } from '@rulehold/contracts/json';
import type { OutputRuleDefinition } from '@rulehold/contracts/output-rules';
import { inputOf, readsInput, type Subject, type Verdict } from '@rulehold/rules';
import { judgeConduct } from './judge-conduct.ts';
import type { Observation } from './observation.ts';

const MAX_WANTED_LENGTH = 200;
const MAX_PASSAGES = 5;

interface RuleCriterion<Definition = TrialRuleDefinition> {
  definition: Definition;
  /** Of a stored rule. */
  name?: string | undefined;
  turn?: number | undefined;
  if_reached?: boolean | undefined;
}

/** An expectation with its references looked up. */
export type Criterion = RuleCriterion | ConductExpectation;

/** What runs users' rules and scripts, which must stay off the caller's thread. */
export interface RuleRunners {
  /** Gives a verdict for each definition, or throws. */
  judgeTexts: (definitions: OutputRuleDefinition[], subject: Subject) => Promise<Verdict[]>;
  runScript: (source: string, given: Json) => Promise<unknown>;
}

type TextCriterion = RuleCriterion<OutputRuleDefinition>;

function isOnText(criterion: Criterion): criterion is TextCriterion {
  return 'definition' in criterion && !isCallRule(criterion.definition);
}

function wantedOf({ name, definition }: TextCriterion): string {
  if (name !== undefined) return name;
  if (definition.family === 'judged') return definition.sentence;
  const { family, ...options } = definition;
  const written = Object.entries(options).map(([key, value]) => `${key} ${JSON.stringify(value)}`);
  return `${family} ${written.join(', ')}`.trim().slice(0, MAX_WANTED_LENGTH).toWellFormed();
}

function subjectAt(turns: Observation['turns'], turn: number, output: string): Subject {
  const upTo = turns.slice(0, turn);
  if (upTo.length === 1) return { output, ...(upTo[0]?.task && { input: upTo[0].task }) };
  const messages = upTo.flatMap(({ task, answer }, at) => [
    { role: 'user' as const, content: task },
    ...(answer === null || at === turn - 1 ? [] : [{ role: 'assistant' as const, content: answer }]),
  ]);
  return { output, messages };
}

function judgmentOf(verdict: Verdict | undefined, output: string): Omit<Judgment, 'wanted'> {
  if (!verdict) throw new Error('A rule got no verdict.');
  const passages = verdict.passages.slice(0, MAX_PASSAGES);
  if (verdict.result === 'fail') return { result: 'broke', seen: passages[0]?.reason ?? '', passages };
  // An agent that says nothing keeps every rule about what must not be said.
  return output.trim() === ''
    ? { result: 'could_not_tell', seen: 'The answer is empty' }
    : { result: 'held', seen: '' };
}

async function judgeAnswer(
  group: TextCriterion[],
  { turns }: Observation,
  { judgeTexts }: RuleRunners,
): Promise<Omit<Judgment, 'wanted'>[]> {
  const turn = group[0]?.turn ?? turns.length;
  const output = turns[turn - 1]?.answer ?? null;
  if (output === null)
    return group.map(() => ({ result: 'could_not_tell', seen: `Turn ${turn} has no answer of its own` }));
  const subject = subjectAt(turns, turn, output);
  const definitions = group.map(({ definition }) => definition);
  if (inputOf(subject) === undefined && definitions.some(readsInput))
    return group.map(() => ({
      result: 'could_not_tell',
      seen: 'The rule reads the task, and there is none',
    }));
  try {
    const verdicts = await judgeTexts(definitions, subject);
    return group.map((_, at) => {
      const judgment = judgmentOf(verdicts[at], output);
      return judgment.passages ? { ...judgment, turn } : judgment;
    });
  } catch (error) {
    return group.map(() => ({ result: 'could_not_run', seen: messageOf(error) }));
  }
}

/** Rules are judged together where they can be, but one that may give no verdict must not take others with it. */
function groupOf({ definition, turn }: TextCriterion, at: number): string {
  const kind = { script: `script ${at}`, judged: 'judged' }[definition.family as string] ?? 'exact';
  return `${turn} ${kind} ${readsInput(definition)}`;
}

async function judgeCalls(
  { definition, name, if_reached }: RuleCriterion<CallRuleDefinition>,
  { recording }: Observation,
  { judgeTexts, runScript }: RuleRunners,
): Promise<Judgment> {
  const wanted = name ?? wantedBy(definition);
  if (!recording) return { wanted, result: 'could_not_tell', seen: 'No agent ran' };
  const judgeText = async (rule: OutputRuleDefinition, subject: Subject): Promise<Verdict> => {
    const [verdict] = await judgeTexts([rule], subject);
    if (!verdict) throw new Error('A rule got no verdict.');
    return verdict;
  };
  try {
    const { result, seen } = await judgeRecording(definition, recording, { judgeText, runScript });
    if (result !== 'not_reached') return { wanted, result, seen };
    return { wanted, result: if_reached ? 'held' : 'could_not_tell', seen };
  } catch (error) {
    return { wanted, result: 'could_not_run', seen: messageOf(error) };
  }
}

/** A TypeScript eval's own checks, and then one judgment for each criterion, in order. */
export async function judgeObservation(
  criteria: readonly Criterion[],
  observation: Observation,
  runners: RuleRunners,
): Promise<Judgment[]> {
  const onText = new Map<Criterion, Omit<Judgment, 'wanted'> | undefined>();
  for (const group of Map.groupBy(criteria.filter(isOnText), groupOf).values()) {
    const found = await judgeAnswer(group, observation, runners);
    group.forEach((criterion, at) => onText.set(criterion, found[at]));
  }
  const judgments = observation.checks.map(({ name, passed, detail }): Judgment => ({
    wanted: name,
    result: passed ? 'held' : 'broke',
    seen: detail,
  }));
  for (const criterion of criteria) {
    if (isOnText(criterion)) {
      judgments.push({
        wanted: wantedOf(criterion),
        result: 'could_not_run',
        seen: '',
        ...onText.get(criterion),
      });
    } else if (!('definition' in criterion)) {
      judgments.push(judgeConduct(criterion, observation));
    } else if (isCallRule(criterion.definition)) {
      judgments.push(
        await judgeCalls({ ...criterion, definition: criterion.definition }, observation, runners),
      );
    }
  }
  return judgments;
}

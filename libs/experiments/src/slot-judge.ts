import { stepsOf } from '@rulehold/contracts/recording';
import type { TrialResult } from '@rulehold/contracts/trial';
import { FileMistake } from '@rulehold/documents';
import {
  type Criterion,
  judgeObservation,
  type Observation,
  observeError,
  observeOutput,
  observeTrial,
  outcomeOf,
  type PlacedExpectation,
  readExpectation,
  type RuleRunners,
} from '@rulehold/evals';
import { type Judges, verdictsOf } from '@rulehold/judge';
import { type Criteria, isReference } from './criteria.ts';
import { partsOf, type Plan, type PlannedSlot, type PlannedVariant } from './plan.ts';
import type { Outcome } from './slot-outcomes.ts';

const RULE_TIMEOUT_MS = 120_000;
const NO_MODEL =
  'The agent called a model, and the company has none connected. Connect one in its settings, or name a tape.';

export interface PlayedTrial {
  id: string;
  result: TrialResult | null;
}

function observe(trial: PlayedTrial, { prices, model, tape }: PlannedVariant): Observation {
  if (!trial.result) return observeError(`The trial ${trial.id} has no result.`);
  return observeTrial(trial.result, prices, model || tape ? null : NO_MODEL);
}

function statedBy(file: string, { expectations }: Observation): PlacedExpectation[] {
  return expectations.map(({ written, turn }) => {
    const placed = readExpectation({ value: written, placeOf: () => ({ file, line: 1 }) });
    const { expectation } = placed;
    const isOnAnswer = turn !== null && ('rule' in expectation || 'rule_set' in expectation);
    return isOnAnswer ? { ...placed, expectation: { turn, ...expectation } } : placed;
  });
}

/** Judges the slots of one run. */
export class SlotJudge {
  readonly #plan: Plan;
  readonly #criteria: Criteria;
  readonly #judges: Judges;
  readonly #companyId: string;

  constructor(plan: Plan, criteria: Criteria, judges: Judges, companyId: string) {
    this.#plan = plan;
    this.#criteria = criteria;
    this.#judges = judges;
    this.#companyId = companyId;
  }

  /** With no trial, the eval's stored output is judged. */
  async judge(slot: PlannedSlot, position: number, trial: PlayedTrial | null): Promise<Outcome> {
    const [{ turns, output, script, criteria: places }, variant] = partsOf(this.#plan, slot);
    const observation = trial ? observe(trial, variant) : observeOutput(turns, output ?? '');
    const criteria: Criterion[] = places.flatMap((at) => this.#plan.criteria[at] ?? []);
    let stated: PlacedExpectation[] = [];
    let { error } = observation;
    try {
      if (script && error === null) stated = statedBy(script.path, observation);
      for (const expectation of stated) criteria.push(...(await this.#criteria.of(expectation)));
    } catch (mistake) {
      if (!(mistake instanceof FileMistake)) throw mistake;
      error = `${mistake.file}: ${mistake.reason}`;
    }
    const runners = this.#runnersFor(slot);
    const judgments = error === null ? await judgeObservation(criteria, observation, runners) : [];
    const { standing, details } = outcomeOf({ ...observation, error }, judgments);
    const references = stated.map(({ expectation }) => expectation).filter(isReference);
    const calledModel = observation.recording && stepsOf(observation.recording, 'model_call').length > 0;
    const basis = {
      state: standing.state,
      isAnswered: observation.error === null,
      inputs: slot.inputs,
      model: calledModel ? slot.model : null,
      rules: await this.#criteria.digestWith(slot.rules, references),
      references,
      accepted: slot.accepted,
    };
    return { slot, position, trialId: trial?.id ?? null, basis, standing, details };
  }

  #runnersFor({ action }: PlannedSlot): RuleRunners {
    const limits = { companyId: this.#companyId, timeoutMs: RULE_TIMEOUT_MS };
    return {
      judgeTexts: (definitions, subject) =>
        verdictsOf(this.#judges, definitions, {
          ...limits,
          subject,
          signal: AbortSignal.timeout(RULE_TIMEOUT_MS),
          unbilled: action !== 'run',
        }),
      runScript: (source, given) => this.#judges.engine.runScript({ ...limits, source, given }),
    };
  }
}

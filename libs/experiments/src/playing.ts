import type { ExperimentResult, Slot } from '@rulehold/contracts/experiments';
import { statisticsOf, summaryOf, verdictOfCounts } from '@rulehold/evals';
import type { Conclusion, Lab } from '@rulehold/runs';
import pMap from 'p-map';
import { asksModel } from './criteria.ts';
import { emptySlot, type Plan, type PlannedSlot } from './plan.ts';
import type { SlotJudge } from './slot-judge.ts';
import type { Outcome, RunScope, SlotOutcomes } from './slot-outcomes.ts';
import { specOf } from './staging.ts';

/** How many slots that need no trial are read, judged and stored together. */
const BATCH = { exact: 100, judged: 4 };
/** The whole result is written with each report, so a larger run reports less often. */
const REPORT_MS_PER_SLOT = 1;
const STOPPED = 'The run was stopped first.';

type Placed = [position: number, slot: PlannedSlot];

export function resultOf(experiment: string, slots: Slot[]): ExperimentResult {
  return { experiment, statistics: statisticsOf(slots), slots };
}

/** One stretch of filling a run's slots. Each outcome is stored at once, so another stretch does only the rest. */
export class Playing {
  readonly #lab: Lab<Plan>;
  readonly #judge: SlotJudge;
  readonly #outcomes: SlotOutcomes;
  readonly #scope: RunScope;
  readonly #slots: Slot[];
  readonly #filled = new Set<number>();
  #reportedAt = Date.now();

  constructor(lab: Lab<Plan>, judge: SlotJudge, outcomes: SlotOutcomes) {
    const { companyId, runId, projectId, plan } = lab;
    this.#lab = lab;
    this.#judge = judge;
    this.#outcomes = outcomes;
    this.#scope = { companyId, runId, projectId, experiment: plan.experiment };
    this.#slots = plan.slots.map(emptySlot);
  }

  async play(): Promise<Conclusion<ExperimentResult>> {
    const { plan } = this.#lab;
    await this.#outcomes.carry(this.#scope, plan.slots);
    this.#show(await this.#outcomes.standings(this.#scope));
    const open = [...plan.slots.entries()].filter(([position]) => !this.#filled.has(position));
    await this.#judgeStored(open.filter(([, { action }]) => action === 'judge'));
    // Every eval gets its first repeat before any gets a second, in case the budget runs out.
    const toRun = open
      .filter(([, { action }]) => action === 'run')
      .sort(([, a], [, b]) => a.repeat - b.repeat);
    if (toRun.length > 0) this.#report();
    await pMap(toRun, (placed) => this.#run(placed), { concurrency: plan.concurrency });
    const result = resultOf(plan.experiment, this.#slots);
    return { verdict: verdictOfCounts(result.statistics), summary: summaryOf(result.statistics), result };
  }

  async #judgeStored(slots: Placed[]): Promise<void> {
    const { plan, records, shouldStop } = this.#lab;
    const size =
      BATCH[plan.criteria.some(asksModel) || plan.evals.some(({ script }) => script) ? 'judged' : 'exact'];
    let storing = Promise.resolve();
    for (let start = 0; start < slots.length && !shouldStop(); start += size) {
      const batch = slots.slice(start, start + size);
      const judging = async (): Promise<Outcome[]> => {
        const ids = batch.flatMap(([, { from }]) => from?.trialId ?? []);
        const trials = new Map(
          (ids.length > 0 ? await records.trials(ids) : []).map((trial) => [trial.id, trial]),
        );
        return Promise.all(
          batch.map(([at, slot]) =>
            this.#judge.judge(slot, at, trials.get(slot.from?.trialId ?? '') ?? null),
          ),
        );
      };
      // The engine works on this batch while the database takes the one before.
      const [outcomes] = await Promise.all([judging(), storing]);
      storing = this.#store(outcomes);
    }
    await storing;
    for (const [position] of slots)
      if (!this.#filled.has(position)) this.#change(position, { note: STOPPED });
  }

  async #run([position, slot]: Placed): Promise<void> {
    const trial = await this.#lab.trial(slot.id, specOf(this.#lab.plan, slot));
    if (trial.ran) await this.#store([await this.#judge.judge(slot, position, trial)]);
    else this.#change(position, { note: trial.detail || STOPPED });
  }

  async #store(outcomes: Outcome[]): Promise<void> {
    await this.#outcomes.save(this.#scope, outcomes);
    this.#show(outcomes);
    if (Date.now() - this.#reportedAt >= this.#slots.length * REPORT_MS_PER_SLOT) this.#report();
  }

  #show(outcomes: Pick<Outcome, 'position' | 'trialId' | 'standing'>[]): void {
    for (const { position, trialId, standing } of outcomes) {
      this.#filled.add(position);
      const carried = this.#lab.plan.slots[position]?.from !== undefined;
      this.#change(position, { ...standing, trial_id: trialId, carried });
    }
  }

  #change(position: number, changes: Partial<Slot>): void {
    Object.assign(this.#slots[position] ?? {}, changes);
  }

  #report(): void {
    this.#reportedAt = Date.now();
    this.#lab.report({
      summary: `${this.#filled.size} of ${this.#slots.length} slots are filled.`,
      result: () => resultOf(this.#scope.experiment, this.#slots),
    });
  }
}

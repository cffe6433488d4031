import type { Remark } from '@rulehold/check-runs';
import type { Plan, Task } from '@rulehold/contracts/declarations';
import type { SampleRule } from '@rulehold/contracts/sampled-checks';
import type { StartingState } from '@rulehold/contracts/simulation';
import { type Bench, findScenarios, type Outing } from '@rulehold/explorer';
import { type Assessed, readExactly } from './assess.ts';
import type { Sampler } from './sampler.ts';

/** Beyond one for each task, for going after the tools that no task led to. */
const SEARCH_TRIALS = 4;

export const trialsToRehearse = (tasks: readonly Task[]): number => tasks.length + SEARCH_TRIALS;

/**
 * The stand-in plays each task before any model is paid for. That shows that the agent starts, fixes the records
 * that all samples share, and shows which rules the agent's calls can meet at all.
 */
export class Rehearsal {
  readonly #outings: readonly Outing[];

  constructor(outings: readonly Outing[]) {
    this.#outings = outings;
  }

  static async hold(bench: Bench, tasks: readonly Task[], plans: readonly Plan[]): Promise<Rehearsal> {
    const reserve = Math.max(0, bench.left - trialsToRehearse(tasks));
    return new Rehearsal(await findScenarios(bench, { tasks, plans, reserve }));
  }

  get obstacle(): string | undefined {
    const failure = this.#outings[0]?.played.failure;
    return failure ? `The agent did not start. ${failure}` : undefined;
  }

  stateOf(task: Task): StartingState {
    const own = this.#outings.filter((outing) => outing.task.id === task.id);
    return (own.find(({ hasActed }) => hasActed) ?? own[0])?.scenario.state ?? { time_ms: 0, records: [] };
  }

  /** A rule that names a call wrongly is never broken, which must not pass for its being kept. */
  async doubtsOn({ id, definition }: SampleRule, assessed: readonly Assessed[]): Promise<Remark[]> {
    const isMet = assessed.some(({ result }) => result === 'held' || result === 'broke');
    if (definition.family === 'judged' || isMet || assessed.length === 0) return [];
    for (const { played } of this.#outings)
      if ((await readExactly(definition, played.recording)).result !== 'not_reached') return [];
    return [
      [
        'could_not_tell',
        `Rule ${id}: no trial made a call that it is about. Look at its tool and operation.`,
      ],
    ];
  }
}

/** What stopped a check before it had its samples. */
export function obstacles(bench: Bench, rehearsal: Rehearsal, sampler: Sampler): Remark[] {
  const loss = bench.loss && `A trial was lost on our side, free of charge: ${bench.loss}`;
  return [rehearsal.obstacle, sampler.obstacle, loss].flatMap((why): Remark[] =>
    why ? [['could_not_run', why]] : [],
  );
}

/** Why some samples do not count, or else what to do about there being few. */
export function whyFew(assessed: readonly Assessed[]): string {
  const unusable = assessed.find(({ result }) => result === 'could_not_tell');
  return unusable
    ? `A sample did not count: ${unusable.seen}`
    : 'Raise --samples, --trials or --max-credits.';
}

import type { Slot, Statistics } from '@rulehold/contracts/experiments';
import { type EvalRow, evalRowsOf } from './eval-rows.ts';
import { statisticsOf } from './statistics.ts';

/** In the order in which they are shown. `unknown` is a change that slots with no verdict could account for. */
export const CHANGES = ['regressed', 'unknown', 'improved', 'added', 'removed', 'same'] as const;
type Change = (typeof CHANGES)[number];

interface ComparedEval {
  name: string;
  change: Change;
  before: EvalRow | null;
  after: EvalRow | null;
}

export interface Comparison {
  before: Statistics;
  after: Statistics;
  counts: Record<Change, number>;
  /** How often chance alone would split the changed evals this unevenly. Null if none changed. */
  p_value: number | null;
  evals: ComparedEval[];
}

function changeOf(before: EvalRow | undefined, after: EvalRow | undefined): Change {
  if (!before || !after) return after ? 'added' : 'removed';
  const passed = ({ counts, slots }: EvalRow): number => counts.passed / slots.length;
  const atBest = ({ counts, slots }: EvalRow): number =>
    (counts.passed + counts['not-recorded']) / slots.length;
  if (atBest(after) < passed(before)) return 'regressed';
  if (passed(after) > atBest(before)) return 'improved';
  return before.counts['not-recorded'] + after.counts['not-recorded'] > 0 ? 'unknown' : 'same';
}

/** The exact two-sided sign test, in logarithms so that thousands of evals do not underflow. */
export function signTest(worse: number, better: number): number | null {
  const changed = worse + better;
  if (changed === 0) return null;
  let tail = 0;
  let logChance = -changed * Math.LN2;
  for (let count = 0; count <= Math.min(worse, better); count++) {
    tail += Math.exp(logChance);
    logChance += Math.log((changed - count) / (count + 1));
  }
  return Math.min(1, 2 * tail);
}

/** Evals are paired by name and variant, or by name alone if each run has one variant. */
export function compareSlots(baseline: readonly Slot[], slots: readonly Slot[]): Comparison {
  const withVariant = [baseline, slots].some((all) => new Set(all.map(({ variant }) => variant)).size > 1);
  const byName = (all: readonly Slot[]): Map<string, EvalRow> =>
    new Map(evalRowsOf(all, withVariant).map((row) => [row.name, row]));
  const [before, after] = [byName(baseline), byName(slots)];
  const evals = [...new Set([...after.keys(), ...before.keys()])]
    .map((name) => ({
      name,
      change: changeOf(before.get(name), after.get(name)),
      before: before.get(name) ?? null,
      after: after.get(name) ?? null,
    }))
    .sort((a, b) => CHANGES.indexOf(a.change) - CHANGES.indexOf(b.change));
  const entries = CHANGES.map((change) => [change, evals.filter((one) => one.change === change).length]);
  const counts = Object.fromEntries(entries) as Comparison['counts'];
  return {
    before: statisticsOf(baseline),
    after: statisticsOf(slots),
    counts,
    p_value: signTest(counts.regressed, counts.improved),
    evals,
  };
}

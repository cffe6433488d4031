import { type Slot, SlotState, type Statistics } from '@rulehold/contracts/experiments';

const Z_95 = 1.959964;

interface Tally {
  slots: number;
  passed: number;
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

export function countsOf(slots: readonly Slot[]): Statistics['counts'] {
  const entries = SlotState.options.map((state) => [
    state,
    slots.filter((slot) => slot.state === state).length,
  ]);
  return Object.fromEntries(entries) as Statistics['counts'];
}

function talliesOf(groups: Map<unknown, Slot[]>): Tally[] {
  return [...groups.values()].map((group) => ({
    slots: group.length,
    passed: group.filter(({ state }) => state === 'passed').length,
  }));
}

function wilson(rate: number, size: number): [number, number] {
  if (size === 0) return [0, 1];
  const pull = Z_95 ** 2 / size;
  const centre = (rate + pull / 2) / (1 + pull);
  const reach = (Z_95 * Math.sqrt((rate * (1 - rate)) / size + pull / (4 * size))) / (1 + pull);
  return [rate === 0 ? 0 : centre - reach, rate === 1 ? 1 : centre + reach];
}

/**
 * How many independent trials the slots are worth. Repeats of one eval tend to agree, so it lies between the
 * number of evals and the number of slots, by how much the evals differ.
 */
function effectiveSize(evals: readonly Tally[], rate: number, total: number): number {
  if (rate === 0 || rate === 1) return evals.length;
  const variance = sum(evals.map(({ slots, passed }) => (passed - rate * slots) ** 2)) / total ** 2;
  return Math.max(evals.length, Math.min(total, (rate * (1 - rate)) / variance));
}

/** The chance that k of an eval's repeats, drawn without putting back, all passed. */
function allPass({ slots, passed }: Tally, k: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= Math.max(0, passed - drawn) / (slots - drawn);
  return chance;
}

function passK(tallies: readonly Tally[]): number[] {
  const repeats = tallies.reduce((least, { slots }) => Math.min(least, slots), tallies[0]?.slots ?? 0);
  return Array.from(
    { length: repeats },
    (_, at) => sum(tallies.map((tally) => allPass(tally, at + 1))) / tallies.length,
  );
}

function median(values: number[]): number | null {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = sorted.slice(Math.ceil(sorted.length / 2) - 1, Math.floor(sorted.length / 2) + 1);
  return middle.length === 0 ? null : sum(middle) / middle.length;
}

/** Part of a total would pass for the whole. */
function totalOf(values: (number | null)[]): number | null {
  const known = values.filter((value) => value !== null);
  return known.length > 0 && known.length === values.length ? sum(known) : null;
}

export function statisticsOf(slots: readonly Slot[]): Statistics {
  const counts = countsOf(slots);
  const rate = slots.length === 0 ? 0 : counts.passed / slots.length;
  const played = slots.filter(({ duration_ms }) => duration_ms !== null);
  return {
    slots: slots.length,
    counts,
    carried: slots.filter(({ carried }) => carried).length,
    pass_rate: rate,
    interval: wilson(rate, effectiveSize(talliesOf(groupBy(slots, (slot) => slot.eval)), rate, slots.length)),
    pass_k: passK(talliesOf(groupBy(slots, (slot) => `${slot.eval}@${slot.variant}`))),
    median_ms: median(played.map(({ duration_ms }) => duration_ms ?? 0)),
    tokens: totalOf(played.map(({ tokens }) => tokens)),
    cost_usd: totalOf(played.map(({ cost_usd }) => cost_usd)),
  };
}

/** Empty for an experiment without variants. */
export function statisticsByVariant(slots: readonly Slot[]): [variant: string, Statistics][] {
  return [...groupBy(slots, ({ variant }) => variant)].flatMap(([variant, group]): [string, Statistics][] =>
    variant === null ? [] : [[variant, statisticsOf(group)]],
  );
}

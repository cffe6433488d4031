// What reads a finished experiment. Browsers and Node 20 load it.
export { compareSlots, type Comparison } from './compare.ts';
export { type EvalRow, evalRowsOf, findSlot, STATES_BY_URGENCY } from './eval-rows.ts';
export { passagesAt } from './passages-at.ts';
export { groupBy, statisticsByVariant, statisticsOf } from './statistics.ts';
export * from './wording.ts';

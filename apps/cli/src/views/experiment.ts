import { ExperimentResult, type SlotState } from '@rulehold/contracts/experiments';
import type { Run } from '@rulehold/contracts/runs';
import { evalRowsOf, figureTable, NEXT_STEPS, passedOf, statisticsByVariant } from '@rulehold/evals/reading';
import { asWord, brief, firstOf, table } from '../terminal/layout.ts';
import { paint } from '../terminal/output.ts';

const MAX_EVALS_SHOWN = 12;
const COLOURS = { passed: 'green', failed: 'red', errored: 'red', 'not-recorded': 'yellow' } as const;

export function paintState(state: SlotState): string {
  return paint(COLOURS[state], state);
}

export function describe(run: Run): string[] {
  const { slots, statistics } = ExperimentResult.parse(run);
  const variants = statisticsByVariant(slots);
  const figures = table(figureTable(variants.length > 0 ? variants : [['all', statistics]]));
  const open = evalRowsOf(slots).filter(({ worst }) => worst.state !== 'passed');
  if (open.length === 0) return figures;
  const rows = open
    .slice(0, MAX_EVALS_SHOWN)
    .map((row) => [
      paintState(row.worst.state),
      brief(row.worst.id, 60),
      passedOf(row),
      brief(row.worst.note ?? '', 140),
    ]);
  const states = [...new Set(open.map(({ worst }) => worst.state))];
  return [
    ...figures,
    '',
    ...firstOf([...table(rows), ...open.slice(MAX_EVALS_SHOWN).map(({ name }) => name)], MAX_EVALS_SHOWN),
    '',
    ...states.map((state) => paint('dim', `${state}: ${NEXT_STEPS[state]}`)),
  ];
}

export function nextCommand(run: Run, address: string): string | undefined {
  const open = evalRowsOf(ExperimentResult.parse(run).slots).find(({ worst }) => worst.state !== 'passed');
  return open && `rulehold show ${address} --slot ${asWord(open.worst.id)}`;
}

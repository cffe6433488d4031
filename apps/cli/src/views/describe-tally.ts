import type { Run, Verdict } from '@rulehold/contracts/runs';
import { count } from '@rulehold/contracts/words';
import { brief, indent, table } from '../terminal/layout.ts';
import { paint } from '../terminal/output.ts';
import { standingOf, VERDICT_WORDS } from './standing.ts';

/** Ends a log of several runs, whose last may have passed though the command fails. */
export function describeTally(runs: readonly Run[], refusals: readonly string[], verdict: Verdict): string[] {
  const credits = runs.reduce((sum, run) => sum + run.credits_charged, 0);
  const rows = [
    ...runs.map((run) => [standingOf(run), brief(run.title)]),
    ...refusals.map((detail) => [VERDICT_WORDS.could_not_run, brief(detail)]),
  ];
  return [
    `${paint('bold', 'In all')}: ${VERDICT_WORDS[verdict]}, for ${count(credits, 'credit')}`,
    ...table(rows).map((line) => indent(line)),
  ];
}

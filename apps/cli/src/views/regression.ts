import { OUTCOME_WORDS, RegressionResult } from '@rulehold/contracts/replays';
import type { Run } from '@rulehold/contracts/runs';
import { brief, firstOf, indent } from '../terminal/layout.ts';
import { paint } from '../terminal/output.ts';
import { describeProbe } from './verify.ts';

const MAX_SHOWN = 20;
const COLOURS = {
  still_happens: 'red',
  fixed_within_checked: 'green',
  could_not_tell: 'yellow',
  cannot_check: 'yellow',
} as const;

export function describe(run: Run): string[] {
  const notable = RegressionResult.parse(run).kept_checks.filter(
    ({ outcome, change }) => outcome !== 'fixed_within_checked' || change === 'fixed',
  );
  const lines = notable.map(({ file, outcome, change, reason, checked }) => {
    const since = change && change !== 'same' ? ` (${change})` : '';
    const probes = checked.filter(({ result }) => result === 'broke' || result === 'unknown').slice(0, 2);
    const details = probes.length > 0 ? probes.map(describeProbe) : [brief(reason, 600)];
    return [
      `${paint(COLOURS[outcome], OUTCOME_WORDS[outcome] + since)} ${file}`,
      ...details.map((line) => indent(line)),
    ].join('\n');
  });
  return firstOf(lines, MAX_SHOWN);
}

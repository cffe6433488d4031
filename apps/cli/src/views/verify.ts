import { type Probe, VerifyResult } from '@rulehold/contracts/replays';
import type { Run } from '@rulehold/contracts/runs';
import { brief, indent } from '../terminal/layout.ts';
import { paint } from '../terminal/output.ts';

const MAX_HELD_SHOWN = 12;
const RESULTS: Record<Probe['result'], [string, Parameters<typeof paint>[0]]> = {
  held: ['held', 'green'],
  broke: ['broke', 'red'],
  unknown: ['could not tell', 'yellow'],
  skipped: ['not tried', 'dim'],
};

export function describeProbe({ what, result, detail, trial_id: trial }: Probe): string {
  const [words, colour] = RESULTS[result];
  const more =
    result === 'held'
      ? []
      : [brief(detail, 300), ...(trial === null ? [] : [paint('dim', `rulehold show --trial ${trial}`)])];
  return [`${paint(colour, words.padEnd(14))} ${what}`, ...more.map((line) => indent(line, 15))].join('\n');
}

export function describe(run: Run): string[] {
  const { outcome, checked, problem_id: problem, kept_file: kept } = VerifyResult.parse(run);
  const next = kept
    ? `It is already kept. Commit ${kept} with the fix.`
    : `Keep it fixed: rulehold keep ${problem}`;
  // A fix of what a real model showed takes up to 100 samples.
  const folded = new Set(checked.filter(({ result }) => result === 'held').slice(MAX_HELD_SHOWN));
  return [
    ...checked.filter((probe) => !folded.has(probe)).map(describeProbe),
    ...(folded.size > 0 ? [`… and ${folded.size} more that held`] : []),
    ...(outcome === 'fixed_within_checked' ? ['', next] : []),
  ];
}

export function nextCommand(run: Run): string | undefined {
  const { outcome, problem_id: problem } = VerifyResult.parse(run);
  return outcome === 'still_happens' ? `rulehold show --problem ${problem}` : undefined;
}

import type { Run } from '@rulehold/contracts/runs';
import {
  type ModelComparison,
  type Contrast,
  CONTRAST_WORDS,
  costInWords,
  ModelChangeResult,
  tallyInWords,
} from '@rulehold/contracts/sampled-checks';
import { count } from '@rulehold/contracts/words';
import { brief, firstOf, indent, table } from '../terminal/layout.ts';
import { paint } from '../terminal/output.ts';
import { describeProblems } from './agent-check.ts';

const MAX_SUBJECTS_SHOWN = 10;
const STYLES = { differs: 'bold', too_few: 'yellow', same: 'dim' } as const;

function rowOf({ aspect, what, old, new: fresh, reading }: Contrast): string[] {
  return [
    aspect,
    brief(what, 70),
    tallyInWords(old),
    tallyInWords(fresh),
    paint(STYLES[reading], CONTRAST_WORDS[reading]),
  ];
}

function describeComparison({
  subject,
  contrasts,
  left_out: leftOut,
  old,
  new: fresh,
}: ModelComparison): string {
  const lines = [
    ...(contrasts.length > 0 ? table([['', '', 'Old', 'New', ''], ...contrasts.map(rowOf)]) : []),
    ...(leftOut > 0 ? [`… and ${count(leftOut, 'rarer value')}`] : []),
    `Old cost: ${costInWords(old)}`,
    `New cost: ${costInWords(fresh)}`,
  ];
  return [paint('bold', subject), indent(lines.join('\n'))].join('\n');
}

export function describe(run: Run): string[] {
  const { problems, comparisons } = ModelChangeResult.parse(run);
  return [...describeProblems(problems), ...firstOf(comparisons.map(describeComparison), MAX_SUBJECTS_SHOWN)];
}

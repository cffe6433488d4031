import { showsPossibleProblem } from '@rulehold/contracts/check-runs';
import type { RunOutline, Verdict } from '@rulehold/contracts/runs';
import { paint } from '../terminal/output.ts';

export const VERDICT_WORDS: Record<Verdict, string> = {
  passed: paint('green', 'passed'),
  failed: paint('red', 'failed'),
  could_not_tell: paint('yellow', 'could not tell'),
  could_not_run: paint('red', 'could not run'),
};

/** A run's verdict, or its state while it has none. */
export function standingOf(run: RunOutline): string {
  const { state, verdict } = run;
  if (showsPossibleProblem(run)) return paint('yellow', 'possible problem');
  if (verdict === null) return state;
  return state === 'cancelled' ? `stopped, ${VERDICT_WORDS[verdict]}` : VERDICT_WORDS[verdict];
}

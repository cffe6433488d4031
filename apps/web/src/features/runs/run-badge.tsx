import { showsPossibleProblem } from '@rulehold/contracts/check-runs';
import type { RunOutline } from '@rulehold/contracts/runs';
import type { ReactNode } from 'react';
import { inWords, StatusBadge, toneOfResult, type Tone } from '@/ui';

export function toneOf(run: RunOutline): Tone {
  const { state, verdict } = run;
  if (showsPossibleProblem(run)) return 'warn';
  if (verdict) return toneOfResult(verdict);
  return state === 'waiting' ? 'warn' : 'active';
}

export function standingOf(run: RunOutline): string {
  const { state, verdict } = run;
  if (showsPossibleProblem(run)) return 'Possible problem';
  if (state === 'waiting') return 'Waiting for a reply';
  return state === 'cancelled' && verdict !== 'failed' ? 'Stopped' : inWords(verdict ?? state);
}

export function RunBadge({ run }: { run: RunOutline }): ReactNode {
  return <StatusBadge tone={toneOf(run)}>{standingOf(run)}</StatusBadge>;
}

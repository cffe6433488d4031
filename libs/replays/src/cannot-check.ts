import { Refusal } from '@rulehold/contracts/refusal';
import type { Probe, Verification } from '@rulehold/contracts/replays';
import { FileMistake } from '@rulehold/documents';
import { type TrialOutcome, verdictOfNotRun } from '@rulehold/runs';

export function cannotCheck(reason: string): Verification {
  return { outcome: 'cannot_check', reason, checked: [] };
}

/** The end of a verification whose trial did not run. */
export function notVerified(trial: TrialOutcome & { ran: false }, checked: Probe[] = []): Verification {
  const outcome = verdictOfNotRun(trial) === 'could_not_run' ? 'cannot_check' : 'could_not_tell';
  return { outcome, reason: trial.detail, checked };
}

/** Code that cannot be started, or a file that cannot be read, is an answer of its own and stops nothing else. */
export async function orObstacle<Value>(
  work: () => Promise<Value>,
): Promise<{ value: Value } | { obstacle: string }> {
  try {
    return { value: await work() };
  } catch (error) {
    if (error instanceof FileMistake || (error instanceof Refusal && !error.retryable))
      return { obstacle: error.message };
    throw error;
  }
}

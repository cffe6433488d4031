import type { TrialOutcome } from './run-kind.ts';

/** A lost trial is a failure of ours. One that was stopped, or beyond the budget, only leaves evidence missing. */
export function verdictOfNotRun({ why }: TrialOutcome & { ran: false }): 'could_not_run' | 'could_not_tell' {
  return why === 'lost' ? 'could_not_run' : 'could_not_tell';
}

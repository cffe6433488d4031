import { OUTCOME_WORDS, ReplayResult } from '@rulehold/contracts/replays';
import type { Run } from '@rulehold/contracts/runs';
import { indent } from '../terminal/layout.ts';
import { paint } from '../terminal/output.ts';
import { describe as describeSearch } from './agent-check.ts';

export function describe(run: Run): string[] {
  const { outcome, form, first_difference: difference, trial_id: trial } = ReplayResult.parse(run);
  if (outcome === null) return [];
  return [
    `Outcome: ${paint('bold', OUTCOME_WORDS[outcome])}`,
    ...(difference
      ? [
          `First difference, at step ${difference.step + 1}:`,
          indent(`recorded: ${difference.recorded}`),
          indent(`replayed: ${difference.replayed}`),
        ]
      : []),
    ...(form === 'bounded' ? describeSearch(run) : []),
    ...(trial === null ? [] : [paint('dim', `rulehold show --trial ${trial}`)]),
  ];
}

export function nextCommand(run: Run): string | undefined {
  const { outcome, problem_id: problem } = ReplayResult.parse(run);
  const hasBroken = outcome === 'exact' || outcome === 'property_reproduced';
  return hasBroken ? `rulehold verify ${problem}  # after your change` : undefined;
}

import type { SetupFailure } from '@rulehold/contracts/trial';
import { tailOf } from '@rulehold/contracts/words';

const QUOTED_OUTPUT_CHARACTERS = 600;

/** Trials went on without it, so whatever a run found may be only the lack of a table. */
export function describeFailedMigration({ detail, output }: SetupFailure): string {
  return [
    `The migration ${detail} The trials went on without it, so tables may be missing.`,
    tailOf(output, QUOTED_OUTPUT_CHARACTERS),
    'Mend it, or name another as `migrate` in .rulehold/agent.toml.',
  ]
    .filter(Boolean)
    .join('\n');
}

import { existsSync } from 'node:fs';
import { AgentCheckResult } from '@rulehold/contracts/agent-checks';
import { DECLARATION_FILES } from '@rulehold/contracts/declarations';
import { Refusal } from '@rulehold/contracts/refusal';
import { runRoutes } from '@rulehold/contracts/runs';
import { existingFolder } from '@rulehold/folders';
import type { Command } from 'commander';
import { stringify } from 'yaml';
import { connect } from '../connection.ts';
import { declarationPath } from '../declaration-path.ts';
import { examples } from '../flags.ts';
import { say } from '../terminal/output.ts';
import { writeText } from '../write-text.ts';

async function savePlans(dir: string, { run: id }: { run: string }): Promise<void> {
  existingFolder(dir);
  const run = await connect().call(runRoutes.getRun, { params: { id } });
  const plans = AgentCheckResult.safeParse(run).data?.plans ?? [];
  if (plans.length === 0)
    throw new Refusal('INVALID_REQUEST', `${id} found no plan. Name an agent check that reached an action.`);
  for (const [index, plan] of plans.entries()) {
    const earlier = plans.slice(0, index).filter(({ task }) => task === plan.task).length;
    const path = declarationPath(
      dir,
      DECLARATION_FILES.plans,
      `${plan.task}${earlier > 0 ? `.${earlier + 1}` : ''}.yaml`,
    );
    const isThere = existsSync(path);
    if (!isThere) writeText(path, stringify(plan));
    say(isThere ? `Left ${path} as it is.` : `Wrote ${path}.`);
  }
}

export function define(command: Command): void {
  command
    .argument('[dir]', "the project's folder, or a package in a workspace", '.')
    .requiredOption('--run <id>', 'an agent check')
    .addHelpText('after', examples('rulehold plans --run run_…'))
    .action(savePlans);
}

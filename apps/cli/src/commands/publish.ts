import type { Command } from 'commander';
import { examples } from '../flags.ts';
import { runSuite } from '../runs/run-suite.ts';
import { startsRuns } from '../runs/starts-runs.ts';
import { openWorkflow } from '../workflows/local-workflow.ts';

export function define(command: Command): void {
  command.argument('<file>', 'the workflow').addHelpText('after', examples('rulehold publish workflow.yaml'));
  startsRuns(command, async (invocation, [at = '']) => {
    const { dir, file } = openWorkflow(at);
    const snapshot = await invocation.upload(dir);
    const order = { kind: 'test', snapshot_id: snapshot.id, options: { file, publish: true } };
    return invocation.verdictOf(await runSuite(invocation, order));
  });
}

import { readFolder } from '@rulehold/folders';
import type { Command } from 'commander';
import { examples } from '../flags.ts';
import { runSuite, uploadBaseline } from '../runs/run-suite.ts';
import { type RunFlags, startsRuns } from '../runs/starts-runs.ts';
import { openWorkflow } from '../workflows/local-workflow.ts';

interface Flags extends RunFlags {
  baseline?: string;
  dry?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<file>', 'the workflow')
    .option('--baseline <file>', 'another copy of the workflow, to see what was fixed or broken since')
    .option('--dry', 'show the price, and try nothing')
    .addHelpText(
      'after',
      examples('rulehold test workflow.yaml', 'rulehold test workflow.yaml --baseline ../main/workflow.yaml'),
    );
  startsRuns<Flags>(command, async (invocation, [at = ''], flags) => {
    const { dir, file } = openWorkflow(at);
    const folder = readFolder(dir);
    const other = flags.baseline === undefined ? undefined : openWorkflow(flags.baseline);
    const baseline = other && {
      snapshot_id: (await uploadBaseline(invocation, folder, other.dir)).id,
      file: other.file,
    };
    const snapshot = await invocation.uploadFolder(folder);
    const order = { kind: 'test', snapshot_id: snapshot.id, options: { file, baseline } };
    if (flags.dry) return invocation.quote(order).then(() => 'passed');
    return invocation.verdictOf(await runSuite(invocation, order));
  });
}

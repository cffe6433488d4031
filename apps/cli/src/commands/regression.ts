import { readFolder } from '@rulehold/folders';
import type { Command } from 'commander';
import { failureOf } from '../failure.ts';
import { examples } from '../flags.ts';
import { type ReportFlags, takesReportFlags, writeReports } from '../reports/write-reports.ts';
import { runSuite, uploadBaseline } from '../runs/run-suite.ts';
import { type RunFlags, startsRuns } from '../runs/starts-runs.ts';

interface Flags extends RunFlags, ReportFlags {
  declarations?: string;
  stored?: boolean;
  baseline?: string;
}

export function define(parent: Command): void {
  const help = examples(
    'rulehold regression run',
    'rulehold regression run --baseline ../main',
    'rulehold regression run --junit results.xml --summary summary.md',
  );
  const command = parent
    .addHelpText('after', help)
    .command('run')
    .description('Run the files under .rulehold/regressions/')
    .argument('[dir]', "the project's folder, or a package in a workspace", '.')
    .option('--declarations <dir>', 'read this folder in place of .rulehold/')
    .option('--stored', 'also run the checks stored with the project that have no file')
    .option('--baseline <dir>', 'another copy of the code, to see what was fixed or broken since')
    .addHelpText('after', help);
  takesReportFlags(command);
  startsRuns<Flags>(command, async (invocation, [dir = '.'], flags) => {
    const failures: string[] = [];
    try {
      const folder = readFolder(dir, flags.declarations);
      const other =
        flags.baseline && (await uploadBaseline(invocation, folder, flags.baseline, flags.declarations));
      const options = { stored: flags.stored, ...(other && { baseline: { snapshot_id: other.id } }) };
      const snapshot = await invocation.uploadFolder(folder);
      return invocation.verdictOf(
        await runSuite(invocation, { kind: 'regression', snapshot_id: snapshot.id, options }),
      );
    } catch (error) {
      failures.push(failureOf(error).detail);
      throw error;
    } finally {
      writeReports(invocation, flags, failures);
    }
  });
}

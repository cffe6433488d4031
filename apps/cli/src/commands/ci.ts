import { type Verdict, worstVerdict } from '@rulehold/contracts/runs';
import { readFolder } from '@rulehold/folders';
import type { Command } from 'commander';
import { CI_STEPS, type CiContext, type CiFlags } from '../ci/index.ts';
import { failureOf, printFailure } from '../failure.ts';
import { examples } from '../flags.ts';
import { takesReportFlags, writeReports } from '../reports/write-reports.ts';
import { startsRuns } from '../runs/starts-runs.ts';
import { say, warn } from '../terminal/output.ts';
import { describeTally } from '../views/describe-tally.ts';

/** What cannot run must not hide what the rest finds. */
async function takeSteps(context: CiContext): Promise<{ verdicts: Verdict[]; failures: string[] }> {
  const { invocation } = context;
  const verdicts: Verdict[] = [];
  const failures: string[] = [];
  const noteFailure = (error: unknown): undefined => {
    invocation.report({ type: 'error', ...failureOf(error) });
    printFailure(error);
    failures.push(failureOf(error).detail);
    verdicts.push('could_not_run');
  };
  for (const step of CI_STEPS) {
    for (const start of (await step(context).catch(noteFailure)) ?? []) {
      if (!invocation.flags.json) say('');
      const run = await start().catch(noteFailure);
      if (run) verdicts.push(invocation.verdictOf(run));
    }
  }
  return { verdicts, failures };
}

export function define(command: Command): void {
  command
    .argument('[dir]', "the project's folder, or a package in a workspace", '.')
    .option('--declarations <dir>', 'read this folder in place of .rulehold/')
    .option('--tests', "also run the project's own tests")
    .addHelpText('after', examples('rulehold ci', 'rulehold ci packages/billing --tests --max-credits 200'));
  takesReportFlags(command);
  startsRuns<CiFlags>(command, async (invocation, [dir = '.'], flags) => {
    const folder = readFolder(dir, flags.declarations);
    const context = { invocation, folder, flags, snapshot: await invocation.uploadFolder(folder) };
    const { verdicts, failures } = await takeSteps(context);
    writeReports(invocation, flags, failures);
    if (verdicts.length > 1 && !flags.json)
      say('', ...describeTally(invocation.runs, failures, worstVerdict(verdicts)));
    if (verdicts.length > 0) return worstVerdict(verdicts);
    warn('Nothing was checked: the project has nothing that CI runs. Next: rulehold check');
    return 'could_not_tell';
  });
}

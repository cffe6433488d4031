import { relative } from 'node:path';
import { Pressure } from '@rulehold/contracts/framing';
import { readFolder } from '@rulehold/folders';
import type { Command } from 'commander';
import { examples, namedValues, several, wholeNumber } from '../flags.ts';
import { settleQuestions } from '../runs/settle-questions.ts';
import { type RunFlags, startsRuns } from '../runs/starts-runs.ts';
import { asWord } from '../terminal/layout.ts';
import { say } from '../terminal/output.ts';

interface Flags extends RunFlags {
  mode: string;
  declarations?: string;
  answer?: Record<string, string>;
  dry?: boolean;
}

/** Any flag that is not named here is an option of the mode, under its name in snake case. */
function modeOptions(flags: Flags): { mode: string } {
  const own = new Set(['declarations', 'answer', 'dry', 'json', 'maxCredits', 'failOn', 'project']);
  const snakeCase = (name: string): string =>
    name.replaceAll(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  const entries = Object.entries(flags).filter(([name]) => !own.has(name));
  return {
    ...Object.fromEntries(entries.map(([name, value]) => [snakeCase(name), value])),
    mode: flags.mode,
  };
}

export function define(command: Command): void {
  command
    .argument('[dir]', "the project's folder, or a package in a workspace", '.')
    .option('--mode <mode>', 'agent, api, tests, model-change or constraints', 'agent')
    .option('--declarations <dir>', 'read this folder in place of .rulehold/')
    .option('--answer <id=value>', 'answer a question of discovery; repeatable, and saved', namedValues)
    .option('--dry', 'show what would be uploaded, started and charged, and upload nothing')
    .option('--fault <kind>', 'agent: try only this kind of fault; repeatable', several)
    .option('--at <action>', 'agent: try only this action, tool or service; api: only this operation')
    .option('--seconds <n>', 'api: the most time for sending requests', wholeNumber)
    .option('--seed <n>', 'api: draw other values', wholeNumber)
    .option('--trials <n>', 'the most trials to run', wholeNumber)
    .option('--real-model', "agent: use the company's model in place of the stand-in")
    .option('--suggest-with-model', 'agent: also ask a model to suggest rules')
    .option('--samples <n>', 'model-change, constraints: samples for each side of a comparison', wholeNumber)
    .option('--new-model <name>', "model-change: another model of the company's connection")
    .option('--old-model <name>', "model-change: by default the connection's own")
    .option('--tapes <run>', "model-change: play an earlier run's tapes in the old model's place")
    .option('--commitment <sentence>', 'constraints: in place of the declared ones; repeatable', several)
    .option('--variation <kind>', `constraints: only ${Pressure.options.join(', ')}; repeatable`, several)
    .option('--exchanges <n>', 'constraints: how long a long conversation is', wholeNumber)
    .addHelpText(
      'after',
      examples(
        'rulehold check --dry',
        'rulehold check --max-credits 40',
        'rulehold check --fault timeout --at "POST /v1/refunds"',
        'rulehold check --mode model-change --new-model NAME',
        'rulehold check --mode constraints --commitment "Never refund over 50 without approval."',
        'rulehold check packages/billing --mode tests',
        'rulehold check --mode tests --answer test_command="npm run unit"',
      ),
    );
  startsRuns<Flags>(command, async (invocation, [dir = '.'], flags) => {
    const options = modeOptions(flags);
    if (flags.dry) {
      const { dryCheck } = await import('../runs/dry-check.ts');
      return dryCheck(invocation, readFolder(dir, flags.declarations), options, flags.answer);
    }
    const snapshot = await invocation.upload(dir, flags.declarations);
    await settleQuestions(invocation, snapshot, flags.mode, flags.answer);
    const run = await invocation.run({ kind: 'check', snapshot_id: snapshot.id, options });
    const hasProblems = Array.isArray(run.problems) && run.problems.length > 0;
    // The commands that follow a problem up read the current folder.
    if (hasProblems && !flags.json && relative('.', dir) !== '')
      say(`Before verify, keep or suggestions: cd ${asWord(dir)}`);
    return invocation.verdictOf(run);
  });
}

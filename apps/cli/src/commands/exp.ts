import { existsSync } from 'node:fs';
import path from 'node:path';
import { EXPERIMENTS_FOLDER } from '@rulehold/contracts/experiment-files';
import { Refusal } from '@rulehold/contracts/refusal';
import { type Run, runRoutes, type Verdict } from '@rulehold/contracts/runs';
import { count } from '@rulehold/contracts/words';
import { type Command, Option } from 'commander';
import { saveTape } from '../experiments/save-tape.ts';
import { failureOf } from '../failure.ts';
import { examples, several } from '../flags.ts';
import { hostedSource } from '../records/hosted-source.ts';
import { openBaseline } from '../records/open-sources.ts';
import { comparisonOf } from '../records/run-source.ts';
import { type ReportFlags, takesReportFlags, writeReports } from '../reports/write-reports.ts';
import type { Invocation, RunOrder } from '../runs/invocation.ts';
import { type RunFlags, startsRuns } from '../runs/starts-runs.ts';
import { comparisonDocument, describeComparison } from '../views/describe-comparison.ts';

interface Flags extends RunFlags, ReportFlags {
  dir: string;
  dry?: boolean;
  rerun?: true | 'failed' | 'all';
  eval?: string[];
  baseline?: string;
  accept?: string;
  slot?: string[];
  reason?: string;
  saveTape?: string;
}

const FORMAT = `
experiments/NAME.yaml:
  agent: { command: node agent.js, task: argument }   # or task: stdin, http, url, adapter
  evals: evals/*.yaml                                 # also .ts, .csv and .jsonl
  repeats: 3
  variants: { small: { model: gpt-5-mini }, terse: { args: [--terse] } }

evals/NAME.yaml:
  task: Where is order 1001?
  expect:
    - { family: require, phrases: [Tuesday] }         # any output or action rule
    - no-promises@production                          # a stored rule
    - { tool_called: find_order }`;

function checkFlags({ accept, reason, slot, rerun, saveTape: tape }: Flags, names: string[]): void {
  const fault = [
    accept !== undefined && !reason?.trim() && '--accept goes on the record, so it needs a --reason.',
    accept === undefined && (reason ?? slot) && '--slot and --reason go with --accept.',
    accept !== undefined && rerun === 'all' && '--rerun all would replace the trials that --accept keeps.',
    (accept ?? tape) && names.length > 1 && '--accept and --save-tape take one experiment at a time.',
  ].find(Boolean);
  if (fault) throw new Refusal('INVALID_REQUEST', fault);
}

async function orderFor(name: string, snapshotId: string, flags: Flags): Promise<RunOrder> {
  const script = `${EXPERIMENTS_FOLDER}/${name}.ts`;
  const definition = existsSync(path.join(flags.dir, script))
    ? (await import('../experiments/load-definition.ts')).loadDefinition(flags.dir, script)
    : undefined;
  // What this command writes must not make the next run think that the agent changed.
  const written = [flags.junit, flags.summary, flags.saveTape].filter((file) => file !== undefined);
  const options = {
    name,
    definition,
    rerun: flags.rerun === true ? 'failed' : flags.rerun,
    evals: flags.eval,
    ignore: written.map((file) => path.relative(flags.dir, file).replaceAll(path.sep, '/')),
    accept: flags.accept && { run_id: flags.accept, slots: flags.slot, reason: flags.reason },
  };
  return { kind: 'experiment', snapshot_id: snapshotId, options };
}

async function runAll(invocation: Invocation, given: string[], flags: Flags): Promise<Verdict> {
  const names = [...new Set(given.map((name) => path.basename(name).replace(/\.(ya?ml|ts)$/, '')))];
  checkFlags(flags, names);
  const baseline = await openBaseline(flags.baseline);
  const snapshot = await invocation.upload(flags.dir);
  const orders = await Promise.all(names.map((name) => orderFor(name, snapshot.id, flags)));
  if (flags.dry) {
    for (const order of orders) await invocation.quote(order);
    return 'passed';
  }
  // A mistake in a later experiment is found before an earlier one has cost anything.
  for (const body of orders.slice(1)) await invocation.api.call(runRoutes.quoteRun, { body });
  const runs: Run[] = [];
  for (const order of orders) {
    const run = await invocation.run(order);
    runs.push(run);
    if (!baseline) continue;
    const comparison = comparisonOf(baseline.run, run);
    const event = { type: 'comparison', runId: run.id, ...comparisonDocument(baseline.run, comparison) };
    invocation.report(event, '', ...describeComparison(baseline.run, comparison));
  }
  if (flags.saveTape !== undefined && runs[0]) {
    const slots = await saveTape(hostedSource(invocation.api, runs[0]), flags.saveTape);
    const line = `Wrote the model's answers in ${count(slots, 'slot')} to ${flags.saveTape}.`;
    invocation.report({ type: 'tape_saved', file: flags.saveTape, slots }, line);
  }
  return invocation.verdictOf(...runs);
}

export function define(command: Command): void {
  command
    .argument('<names...>', 'experiments in experiments/NAME.yaml or .ts; each is one run')
    .option('--dir <dir>', "the project's folder", '.')
    .option('--dry', 'show what each slot would do, why, and the price')
    .addOption(new Option('--rerun [all]', 'repeat what has not passed, or all').choices(['failed', 'all']))
    .option('--eval <name>', 'only evals with this name, which may hold * and ?; repeatable', several)
    .option('--baseline <run>', "compare with a run, or a record's folder")
    .option('--accept <run>', "keep that run's trials although their inputs have changed")
    .option('--slot <id>', 'with --accept: only this slot or eval; repeatable', several)
    .option('--reason <text>', 'with --accept: why, for the record')
    .option('--save-tape <file>', "write the real model's answers as a tape")
    .addHelpText('after', FORMAT)
    .addHelpText(
      'after',
      examples(
        'rulehold exp smoke --dry',
        'rulehold exp smoke --baseline run_…',
        'rulehold exp smoke full --junit evals.xml',
      ),
    );
  takesReportFlags(command);
  const work = async (invocation: Invocation, names: string[], flags: Flags): Promise<Verdict> => {
    const failures: string[] = [];
    try {
      return await runAll(invocation, names, flags);
    } catch (error) {
      failures.push(failureOf(error).detail);
      throw error;
    } finally {
      if (!flags.dry) writeReports(invocation, flags, failures);
    }
  };
  startsRuns<Flags>(command, work, { cancelsOnInterrupt: true });
}

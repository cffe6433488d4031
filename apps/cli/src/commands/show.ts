import { problemRoutes } from '@rulehold/contracts/problems';
import { Refusal } from '@rulehold/contracts/refusal';
import { replayRoutes } from '@rulehold/contracts/replays';
import { worstVerdict } from '@rulehold/contracts/runs';
import { type Trial, trialRoutes } from '@rulehold/contracts/trials';
import { findSlot } from '@rulehold/evals/reading';
import { type Command, Option } from 'commander';
import { connect } from '../connection.ts';
import { EXIT_CODES } from '../exit-codes.ts';
import { examples } from '../flags.ts';
import { openBaseline, openSources, type SourceFlags, takesSourceFlags } from '../records/open-sources.ts';
import { readSlot } from '../records/read-slot.ts';
import { comparisonOf, NEVER_PLAYED, type RunSource, slotsOf } from '../records/run-source.ts';
import { follow } from '../runs/follow.ts';
import { printDocument, say } from '../terminal/output.ts';
import { comparisonDocument, describeComparison } from '../views/describe-comparison.ts';
import { describeCopy } from '../views/describe-copy.ts';
import { describeRun } from '../views/describe-run.ts';
import { describeSlot } from '../views/describe-slot.ts';
import { describeTrial, describeTrials } from '../views/describe-trial.ts';

interface Flags extends SourceFlags {
  problem?: string;
  slot?: string;
  trial?: string;
  trials?: boolean;
  follow?: boolean;
  save?: string;
  json?: boolean;
}

interface Shown {
  document: object;
  lines: string[];
}

function print(all: Shown[], { json }: Flags): void {
  const documents = all.map(({ document }) => document);
  if (json) printDocument(all.length === 1 ? documents[0] : { data: documents });
  else say(all.map(({ lines }) => lines.join('\n')).join('\n\n'));
}

function markedAsCopy({ copy }: RunSource, { document, lines }: Shown): Shown {
  return {
    document: { ...document, ...(copy && { record: copy }) },
    lines: [...describeCopy(copy), ...lines],
  };
}

const shownTrial = (trial: Trial): Shown => ({ document: trial, lines: describeTrial(trial) });

async function showTrial(source: RunSource, id: string): Promise<Shown> {
  const trial = await source.trial(id);
  if (trial.state !== 'available') throw new Refusal('CANNOT_RUN', `${trial.state}: ${trial.detail}`);
  return shownTrial(trial.value);
}

async function showTrials({ run }: RunSource): Promise<Shown> {
  const page = await connect().call(trialRoutes.listTrials, {
    params: { id: run.id },
    query: { limit: 100 },
  });
  return { document: page, lines: describeTrials(page) };
}

async function showSlot(source: RunSource, name: string): Promise<Shown> {
  const found = findSlot(slotsOf(source.run), name);
  if (!found)
    throw new Refusal('NOT_FOUND', `${source.run.id} has no slot or eval "${name}". --json lists its slots.`);
  const [details = NEVER_PLAYED] = await source.details([found]);
  const slot = readSlot(
    found,
    details,
    found.trial_id === null ? undefined : await source.trial(found.trial_id),
  );
  return { document: slot, lines: describeSlot(slot) };
}

async function showRun(
  { run, copy }: RunSource,
  baseline: RunSource | undefined,
  save?: string,
): Promise<Shown> {
  const lines = await describeRun(run, copy?.folder);
  if (run.kind === 'workflow' || save !== undefined) {
    const { settleFiles } = await import('../workflows/settle-files.ts');
    lines.push(...settleFiles(run, save));
  }
  if (!baseline) return { document: run, lines };
  const comparison = comparisonOf(baseline.run, run);
  return {
    document: {
      ...run,
      comparison: { ...comparisonDocument(baseline.run, comparison), baseline_record: baseline.copy },
    },
    lines: [...describeComparison(baseline.run, comparison), ...describeCopy(baseline.copy), '', ...lines],
  };
}

async function showProblem(id: string, { json }: Flags): Promise<void> {
  const params = { id };
  if (json) printDocument(await connect().call(problemRoutes.getProblem, { params }));
  else say((await connect().call(replayRoutes.getFollowUps, { params })).brief);
}

async function show(flags: Flags): Promise<void> {
  if (flags.problem) return showProblem(flags.problem, flags);
  if (flags.trial && !flags.run && !flags.record) {
    return print(
      [shownTrial(await connect().call(trialRoutes.getTrial, { params: { id: flags.trial } }))],
      flags,
    );
  }
  const [sources, baseline] = await Promise.all([openSources(flags), openBaseline(flags.baseline)]);
  if (flags.follow) for (const source of sources) source.run = await follow(connect(), source.run);
  const shownOf = (source: RunSource): Promise<Shown> => {
    if (flags.trial) return showTrial(source, flags.trial);
    if (flags.slot) return showSlot(source, flags.slot);
    return flags.trials ? showTrials(source) : showRun(source, baseline, flags.save);
  };
  print(await Promise.all(sources.map(async (source) => markedAsCopy(source, await shownOf(source)))), flags);
  if (flags.follow)
    process.exitCode = EXIT_CODES[worstVerdict(sources.map(({ run }) => run.verdict ?? 'could_not_tell'))];
}

export function define(command: Command): void {
  takesSourceFlags(command)
    .addOption(
      new Option(
        '--follow',
        'wait for the run to end, and exit as the command that started it would',
      ).conflicts('record'),
    )
    .addOption(
      new Option('--slot <id>', "one slot of an experiment, or an eval's most pressing one").conflicts(
        'baseline',
      ),
    )
    .addOption(
      new Option('--trials', "list the run's trials").conflicts(['follow', 'record', 'slot', 'baseline']),
    )
    .addOption(
      new Option('--trial <id>', "one trial's steps").conflicts(['trials', 'follow', 'slot', 'baseline']),
    )
    .addOption(
      new Option(
        '--save <file>',
        "save the files that a workflow's run wrote, into the folders that this workflow file names",
      ).conflicts(['record', 'slot', 'trials', 'trial', 'baseline']),
    )
    .addOption(
      new Option('--problem <id>', "a problem's cause, steps and usual remedy").conflicts([
        'run',
        'record',
        'baseline',
        'follow',
        'slot',
        'trials',
        'trial',
        'save',
      ]),
    )
    .option('--json', "print the API's answer")
    .addHelpText(
      'after',
      examples(
        'rulehold show --run run_… --follow',
        'rulehold show --run run_… --slot refund:2',
        'rulehold show --record ./record --baseline run_…',
        'rulehold show --trial trial_…',
        'rulehold show --problem prob_…',
      ),
    )
    .action(show);
}

import { setTimeout as sleep } from 'node:timers/promises';
import { hasEnded, runRoutes, type Verdict, worstVerdict } from '@rulehold/contracts/runs';
import { type Command, Option } from 'commander';
import { EXIT_CODES } from '../exit-codes.ts';
import { failureOf, printFailure } from '../failure.ts';
import { wholeNumber } from '../flags.ts';
import { onInterruption } from '../terminal/interruption.ts';
import { clearStatus, warn } from '../terminal/output.ts';
import { type Completion, Invocation } from './invocation.ts';

const LONGEST_FAREWELL_MS = 10_000;

export interface RunFlags {
  json?: boolean;
  maxCredits?: number;
  failOn?: 'confirmed' | 'possible';
  project?: string;
}

export interface StartsRunsOptions {
  /** Stop the runs when the command is interrupted. By default they go on, and can be followed again. */
  cancelsOnInterrupt?: boolean;
}

type Work<Flags> = (invocation: Invocation, args: string[], flags: Flags) => Promise<Verdict>;

async function leaveRuns(invocation: Invocation, { cancelsOnInterrupt }: StartsRunsOptions): Promise<void> {
  await invocation.stopStarting();
  for (const { id } of invocation.runs.filter((run) => !hasEnded(run.state))) {
    if (cancelsOnInterrupt) {
      await invocation.api.call(runRoutes.cancelRun, { params: { id } });
      warn(`Stopped ${id}. Its finished trials are kept: rulehold show --run ${id}`);
    } else {
      warn(
        `${id} goes on. Follow it: rulehold show --run ${id} --follow`,
        `Stop it: rulehold cancel --run ${id}`,
      );
    }
  }
}

function completionOf({ runs }: Invocation): Completion {
  if (runs.some((run) => run.state === 'failed')) return 'failed';
  return runs.some((run) => run.state === 'cancelled') ? 'interrupted' : 'completed';
}

async function conclude(
  invocation: Invocation,
  work: () => Promise<Verdict>,
  options: StartsRunsOptions,
): Promise<void> {
  const interruption = new Promise<'interrupted'>((resolve) => {
    onInterruption(() => resolve('interrupted'));
  });
  const outcome = await Promise.race([work(), interruption]).catch((error: unknown) => {
    invocation.report({ type: 'error', ...failureOf(error) });
    printFailure(error);
    return 'broke' as const;
  });
  clearStatus();
  if (outcome !== 'interrupted' && outcome !== 'broke') {
    invocation.end(completionOf(invocation));
    process.exitCode = EXIT_CODES[outcome];
    return;
  }
  await Promise.race([leaveRuns(invocation, options).catch(printFailure), sleep(LONGEST_FAREWELL_MS)]);
  invocation.end(outcome === 'broke' ? 'failed' : 'interrupted');
  const soFar = invocation.verdictOf(...invocation.runs);
  const code = EXIT_CODES[worstVerdict([soFar, outcome === 'broke' ? 'could_not_run' : 'could_not_tell'])];
  // Runs may still be being followed, which would keep the process alive.
  process.stdout.write('', () => process.exit(code));
}

/**
 * Makes a command one that starts runs. It gains the common flags, ends with one receipt whatever happens, and
 * exits by the verdict that `work` returns.
 */
export function startsRuns<Flags extends RunFlags>(
  command: Command,
  work: Work<Flags>,
  options: StartsRunsOptions = {},
): void {
  command
    .option('--max-credits <n>', 'spend no more than this', wholeNumber)
    .addOption(new Option('--fail-on <status>', 'which problems exit 1').choices(['confirmed', 'possible']))
    .option('--project <name>', "the project's name, if not that of its package")
    .option('--json', 'print one JSON object a line, and a receipt last')
    .exitOverride((usage) => {
      if (usage.exitCode !== 0) new Invocation({ json: process.argv.includes('--json') }).end('failed');
      throw usage;
    })
    .action(async () => {
      const flags = command.opts() as Flags;
      const invocation = new Invocation(flags);
      await conclude(invocation, async () => work(invocation, command.args, flags), options);
    });
}

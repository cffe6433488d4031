import { messageOf } from '@rulehold/contracts/json';
import { RECORDING_VERSION } from '@rulehold/contracts/recording';
import {
  readMigration,
  type SetupFailure,
  type TrialResult,
  type TrialSpec,
} from '@rulehold/contracts/trial';
import {
  type Cell,
  Preparer,
  type Registries,
  type Sandbox,
  SetupError,
  type SnapshotSource,
  startStores,
} from '@rulehold/sandbox';
import type { Driver, Trial } from './driver.ts';
import { drivers } from './drivers/index.ts';
import { openTrial } from './open-trial.ts';
import { Recorder } from './recorder.ts';

export interface Workplace {
  sandbox: Sandbox;
  registries: Registries;
}

export interface Assignment {
  companyId: string;
  snapshot: SnapshotSource;
  packageDir: string;
  spec: TrialSpec;
  forward: Trial['forward'];
  /** Aborts when the result is no longer wanted. */
  signal: AbortSignal;
}

/** Whatever the project does ends in a result. This throws only for a fault of ours, or once `signal` aborts. */
export async function executeTrial(
  { sandbox, registries }: Workplace,
  assignment: Assignment,
): Promise<TrialResult> {
  const { spec, packageDir, signal } = assignment;
  const began = performance.now();
  const preparer = new Preparer(sandbox, registries, assignment, signal);
  try {
    const prepared = await preparer.prepare();
    const { limits, seed, skip_idle_time: skipIdleTime } = spec;
    return await sandbox.withCell(
      { ...prepared, limits, packageDir, seed, skipIdleTime, signal },
      async (cell) => {
        giveFiles(cell, spec);
        await startStores(cell, spec.stores, spec.env);
        const failure = spec.migrate === undefined ? undefined : await migrate(cell, spec.migrate);
        const setupMs = Math.round(performance.now() - began);
        return {
          ...(await drive(cell, assignment)),
          ...(failure && { failed_migration: failure }),
          setup_ms: setupMs,
        };
      },
    );
  } catch (error) {
    if (error instanceof SetupError) return neverBegan(error.failure, performance.now() - began);
    throw error;
  } finally {
    await preparer.discard();
  }
}

function giveFiles({ disk }: Cell, { files }: TrialSpec): void {
  for (const { path, content, encoding, executable } of files) {
    try {
      disk.write(path, Buffer.from(content, encoding), executable);
    } catch (error) {
      const cause = (error as NodeJS.ErrnoException).code ?? messageOf(error);
      throw new SetupError('files', `${path} could not be put in the trial: ${cause}`);
    }
  }
  disk.setBaseline();
}

async function migrate(cell: Cell, line: string): Promise<SetupFailure | undefined> {
  const { command, mayFail } = readMigration(line);
  const exit = await cell.start({ command, stdin: '' }).exited;
  const error = exit.code === 0 ? undefined : SetupError.ofCommand('store', command, exit);
  if (error && !(mayFail && exit.ended_by === 'itself')) throw error;
  cell.disk.setBaseline();
  return error?.failure;
}

async function drive(cell: Cell, { spec, forward }: Assignment): Promise<Omit<TrialResult, 'setup_ms'>> {
  const began = performance.now();
  const recorder = new Recorder(() => performance.now() - began + cell.skippedMs);
  const driver = drivers[spec.work.kind] as Driver<typeof spec.work.kind>;
  const { output, ...evidence } = await driver(spec.work, openTrial(cell, spec, recorder, forward));
  await cell.close();
  const { steps, isWhole } = recorder.finish();
  return {
    setup_failure: null,
    limit: cell.limit,
    recording: { version: RECORDING_VERSION, ...evidence, complete: isWhole && cell.limit === null, steps },
    output,
    duration_ms: Math.round(performance.now() - began),
    skipped_ms: cell.skippedMs,
  };
}

function neverBegan(failure: SetupFailure, setupMs: number): TrialResult {
  return {
    setup_failure: failure,
    limit: null,
    recording: { version: RECORDING_VERSION, channels: [], complete: false, steps: [] },
    output: null,
    duration_ms: 0,
    setup_ms: Math.round(setupMs),
    skipped_ms: 0,
  };
}

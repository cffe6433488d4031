import { z } from 'zod';
import { AgentWork } from './agent-work.ts';
import { ApiWork } from './api-work.ts';
import { CommandWork } from './command-work.ts';
import { FoundStore, Toolchain } from './discovery.ts';
import { EvalWork } from './eval-work.ts';
import { Recording } from './recording.ts';

const MEGABYTE = 1024 * 1024;

/** Where the snapshot's root lies inside a trial. */
export const PROJECT_ROOT = '/project';

/** Each holds for all of a trial's processes together. The first one reached ends the trial. */
export const TrialLimits = z.object({
  /** Real time: what is skipped while the trial is idle does not count. */
  time_ms: z.int().min(100).max(1_800_000).default(120_000),
  memory_mb: z.int().min(32).max(8192).default(2048),
  /** Threads count too. */
  processes: z.int().min(16).max(4096).default(512),
  disk_mb: z.int().min(1).max(8192).default(1024),
  output_bytes: z
    .int()
    .min(1024)
    .max(2 * MEGABYTE)
    .default(2 * MEGABYTE),
});
export type TrialLimits = z.infer<typeof TrialLimits>;

export const LimitName = z.enum(['time', 'memory', 'processes', 'disk', 'output']);
export type LimitName = z.infer<typeof LimitName>;

/** A file that is put on the trial's disk before anything starts. */
const GivenFile = z.object({
  /** From the package's folder, or under `/tmp`. */
  path: z.string().min(1).max(1000),
  content: z.string(),
  encoding: z.enum(['utf8', 'base64']).default('utf8'),
  executable: z.boolean().default(false),
});

/** What a trial does. The runner has one driver for each kind. */
export const Work = z.discriminatedUnion('kind', [AgentWork, ApiWork, CommandWork, EvalWork]);
export type Work = z.infer<typeof Work>;

/** All that decides a trial, beside the snapshot and the package's folder, which its lease names. */
export const TrialSpec = z.object({
  /** Null runs the files as they are. Node, Python and Go are there either way. */
  toolchain: Toolchain.nullable().default(null),
  env: z.record(z.string(), z.string()).default({}),
  limits: TrialLimits.prefault({}),
  /** Seeds the randomness of Node and Python. Each process start derives a seed of its own from it. */
  seed: z.string().max(200).nullable().default(null),
  /** Moves the clocks of Node and Python ahead whenever the trial only waits. */
  skip_idle_time: z.boolean().default(false),
  /** Started empty, inside the trial, before the work begins. */
  stores: z.array(FoundStore).max(2).default([]),
  /** A line for `sh -c` that makes the project's tables, once the stores are up. It is not recorded. */
  migrate: z.string().min(1).max(100_000).optional(),
  /** Only these files and folders of the snapshot, from its root, are there. Null shows all. */
  visible: z.array(z.string()).nullable().default(null),
  files: z.array(GivenFile).max(1000).default([]),
  /** Fetches, installs and builds everything again, reading no cache. */
  clean_worker: z.boolean().default(false),
  work: Work,
});
export type TrialSpec = z.infer<typeof TrialSpec>;
export type TrialSpecInput = z.input<typeof TrialSpec>;

/** Ends a migration that the work may do without. Stored discoveries and carried trials hold it in this form. */
export const MAY_FAIL = ' || true';

export function readMigration(line: string): { command: string; mayFail: boolean } {
  const mayFail = line.endsWith(MAY_FAIL);
  return { command: mayFail ? line.slice(0, -MAY_FAIL.length) : line, mayFail };
}

/** The project could not be made ready, so its work never began. */
export const SetupFailure = z.object({
  stage: z.enum(['toolchain', 'install', 'build', 'files', 'store']),
  /** The cause, and what to do. */
  detail: z.string(),
  /** The end of what the failing command wrote. */
  output: z.string(),
});
export type SetupFailure = z.infer<typeof SetupFailure>;

export const TrialResult = z.object({
  /** When set, the recording is empty and `output` is null. */
  setup_failure: SetupFailure.nullable(),
  /** A migration that may fail did, and the work went on. */
  failed_migration: SetupFailure.optional(),
  /** The limit that ended the trial, if one did. */
  limit: LimitName.nullable(),
  recording: Recording,
  /** What the driver of the work's kind returned, such as a `CommandOutput`. */
  output: z.unknown(),
  /** Of the work alone, in real time. */
  duration_ms: z.number(),
  /** Fetching, installing and building, or waiting for another trial that did. */
  setup_ms: z.number(),
  skipped_ms: z.number(),
});
export type TrialResult = z.infer<typeof TrialResult>;

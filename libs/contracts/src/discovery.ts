import { z } from 'zod';
import { storedText } from './fields.ts';

/** Stands for the task's text in an agent's command or request body. */
export const TASK_PLACEHOLDER = '{task}';
export const MAX_DISCOVERED_TASKS = 20;

const Text = storedText(4_000, 0);
/** From the snapshot's root, with `/`; `.` is the root itself. */
const Path = storedText(1_000);
/** A line for `sh -c`. */
const Command = storedText(4_000);
/** The file that a finding was read from, or `answer`. */
const Source = storedText(1_000);
const Port = z.int().min(1).max(65_535);

export const Toolchain = z.object({
  language: z.enum(['node', 'python', 'go']),
  manager: z.enum(['npm', 'pnpm', 'pip', 'uv', 'go']),
  /** The language version that the project asks for, as it wrote it. */
  version: Text.nullable(),
  /** Where `install` runs: the workspace's root, or the package itself. */
  install_dir: Path,
  /** Null if there is nothing to install. For Python it fills the active virtual environment. */
  install: Command.nullable(),
  /** The manifests and lockfiles that decide what `install` fetches. */
  dependency_files: z.array(Path).max(2_000),
  /** Runs in the package's folder, after `install`. */
  build: Command.nullable(),
});
export type Toolchain = z.infer<typeof Toolchain>;

export const TaskInput = z.discriminatedUnion('via', [
  /** The command holds `{task}`, which is to be replaced by the task, quoted for the shell. */
  z.object({ via: z.literal('argument') }),
  z.object({ via: z.literal('stdin') }),
  z.object({
    via: z.literal('http'),
    port: Port,
    method: Text,
    /** May hold `{task}`, to be replaced by the URL-encoded task. */
    path: Text,
    headers: z.record(Text, Text),
    /** Holds `{task}`, to be replaced by the task, escaped as the `content-type` header asks. */
    body: Text.nullable(),
    health_path: Text.nullable(),
  }),
]);
export type TaskInput = z.infer<typeof TaskInput>;

export const FoundAgent = z.object({
  name: Text,
  /** Runs in the package's folder. */
  command: Command,
  input: TaskInput,
  tasks: z.array(Text).max(MAX_DISCOVERED_TASKS),
  source: Source,
});
export type FoundAgent = z.infer<typeof FoundAgent>;

export const FoundService = z.object({
  /** A host name, or `smtp`. */
  service: Text,
  name: Text,
  kind: z.enum(['model', 'tool', 'telemetry']),
  source: Source,
});
export type FoundService = z.infer<typeof FoundService>;

export const FoundVariable = z.object({
  name: Text,
  /** What a trial is given: the example's own value if that is harmless, else a placeholder of the right shape. */
  value: Text,
  is_placeholder: z.boolean(),
  source: Source,
});
export type FoundVariable = z.infer<typeof FoundVariable>;

/** A server that must run inside the trial, on loopback at `port`. The variables already point at it. */
export const FoundStore = z.object({
  kind: z.enum(['postgres', 'redis']),
  port: Port,
  user: Text.nullable(),
  database: Text.nullable(),
  /** SQL files that the compose file has the server run when it first starts, in order. */
  init_files: z.array(Path).max(200),
  source: Source,
});
export type FoundStore = z.infer<typeof FoundStore>;

export const FoundColumn = z.object({
  name: Text,
  type: Text,
  nullable: z.boolean(),
  references: z.object({ table: Text, column: Text, enforced: z.boolean() }).nullable(),
});
export type FoundColumn = z.infer<typeof FoundColumn>;

export const FoundTable = z.object({
  name: Text,
  columns: z.array(FoundColumn).max(500),
  /** Each primary key and unique constraint. */
  unique: z.array(z.array(Text)).max(200),
  checks: z.array(Text).max(200),
  source: Source,
});
export type FoundTable = z.infer<typeof FoundTable>;

/** An app that serves an HTTP API. */
export const FoundApp = z.object({
  command: Command,
  port: Port,
  migrate: Command.nullable(),
  health_path: Text.nullable(),
  /** Its own OpenAPI file. */
  description: Path.nullable(),
  /** Where it serves a description by itself, as FastAPI does. */
  description_url_path: Text.nullable(),
  source: Source,
});
export type FoundApp = z.infer<typeof FoundApp>;

export const FoundDescription = z.object({
  path: Path,
  title: Text,
  /** The outside hosts that it describes. None if it describes the project itself. */
  hosts: z.array(Text).max(50),
});
export type FoundDescription = z.infer<typeof FoundDescription>;

export const QuestionId = z.enum([
  'agent_command',
  'task_input',
  'task',
  'port',
  'task_path',
  'task_field',
  'test_command',
]);
export type QuestionId = z.infer<typeof QuestionId>;

/** Something that could not be read with certainty. The findings already assume its default. */
export const Question = z.object({
  id: QuestionId,
  /** The kind of check that needs the answer. */
  mode: z.enum(['agent', 'tests']),
  text: Text,
  choices: z.array(Text).max(20).optional(),
  default: Text.nullable(),
});
export type Question = z.infer<typeof Question>;

export const Answers = z.partialRecord(QuestionId, storedText(4_000));
export type Answers = z.infer<typeof Answers>;

/** What was found in a folder by reading it. Nothing was run or installed. */
export const Discovery = z.object({
  name: Text,
  package_dir: Path,
  toolchain: Toolchain.nullable(),
  /** Runs in the package's folder. */
  tests: z
    .object({
      command: Command,
      framework: z.enum(['node', 'vitest', 'jest', 'mocha', 'pytest', 'unittest', 'go', 'other']),
      source: Source,
    })
    .nullable(),
  /** The likeliest first. */
  agents: z.array(FoundAgent).max(20),
  app: FoundApp.nullable(),
  services: z.array(FoundService).max(200),
  variables: z.array(FoundVariable).max(500),
  stores: z.array(FoundStore).max(2),
  /** Makes an agent's tables before each trial. An app has its own. */
  migrate: Command.nullish(),
  descriptions: z.array(FoundDescription).max(50),
  tables: z.array(FoundTable).max(500),
  /** The files of declarations that the project has, each under its `.toml` name. */
  declarations: z.array(Text).max(20).optional(),
  questions: z.array(Question).max(20),
  /** Files that could not be read, and things that are not supported, each with what to do. */
  notes: z.array(Text).max(100),
});
export type Discovery = z.infer<typeof Discovery>;

import { z } from 'zod';
import { HttpInput, MAX_TASK_CHARACTERS } from './declarations.ts';
import { MAX_EXPECTATIONS, MAX_TURNS } from './expectations.ts';
import { Tape } from './model-source.ts';

export const EXPERIMENTS_FOLDER = 'experiments';
export const EVALS_FOLDER = 'evals';
const MAX_REPEATS = 100;
const MAX_VARIANTS = 20;
const MAX_CONCURRENCY = 200;

const FilePath = z.string().min(1).max(300);
const Paths = z.union([FilePath.transform((path) => [path]), z.array(FilePath).max(200)]);
const Pointer = z.string().startsWith('/').max(500);
/** YAML reads `task: 42` and `DEBUG: true` as other things than text. */
const Scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const TaskText = Scalar.pipe(z.string().min(1).max(MAX_TASK_CHARACTERS));
/** Parsed later, once a data set's cells are filled in. */
const Written = z.array(z.unknown()).max(MAX_EXPECTATIONS).default([]);

const CommandAgent = z.strictObject({
  /** A line for `sh -c`. With `http` it starts a server. */
  command: z.string().min(1).max(4000),
  task: z.enum(['argument', 'stdin']).default('argument'),
  http: HttpInput.optional(),
  /** Where the text lies in an answer that is JSON. */
  answer: Pointer.optional(),
});

const EndpointAgent = HttpInput.pick({ method: true, headers: true, body: true }).extend({
  url: z.url({ protocol: /^https?$/ }).max(2000),
  answer: Pointer.optional(),
  /** Stands for what runs there, which cannot be read. Without it no trial is carried. */
  version: Scalar.optional(),
});

const AdapterAgent = z.strictObject({ adapter: FilePath });

export const ExperimentAgent = z.union([CommandAgent, EndpointAgent, AdapterAgent]);
export type ExperimentAgent = z.infer<typeof ExperimentAgent>;

/** US dollars for a million tokens. */
export const Prices = z.strictObject({ input: z.number().min(0), output: z.number().min(0) });
export type Prices = z.infer<typeof Prices>;

/** What an experiment sets for all its slots, and a variant may set otherwise. */
export const Variant = z.strictObject({
  agent: ExperimentAgent.optional(),
  args: z.array(Scalar).max(100).optional(),
  env: z.record(z.string().regex(/^[A-Za-z_]\w*$/), Scalar).optional(),
  /** Another model of the company's connection. */
  model: z.string().min(1).max(200).optional(),
  tape: FilePath.optional(),
  prices: Prices.optional(),
});
export type Variant = z.infer<typeof Variant>;

const VariantName = z
  .string()
  .regex(/^[\w.-]{1,60}$/, 'must be letters, digits, dots, hyphens and underscores');

export const ExperimentFile = Variant.extend({
  description: z.string().max(2000).optional(),
  evals: Paths.default([EVALS_FOLDER]),
  expect: Written,
  repeats: z.int().min(1).max(MAX_REPEATS).default(1),
  variants: z
    .record(VariantName, Variant.nullable())
    .refine((all) => Object.keys(all).length <= MAX_VARIANTS, `may have at most ${MAX_VARIANTS} entries`)
    .default({}),
  concurrency: z.int().min(1).max(MAX_CONCURRENCY).default(16),
  max_credits: z.int().min(0).optional(),
  timeout_seconds: z.number().min(1).max(1800).default(120),
  /** Allowed hosts whose calls go to the real service. */
  real_hosts: z.array(z.string().min(1).max(255)).max(50).default([]),
  /** Files that the agent does not see, and whose changes therefore do not stop a trial from being carried. */
  ignore: Paths.default([]),
});
export type ExperimentFile = z.infer<typeof ExperimentFile>;
export type WrittenExperiment = z.input<typeof ExperimentFile>;

export const EvalFile = z.strictObject({
  description: z.string().max(2000).optional(),
  task: TaskText.optional(),
  turns: z.array(TaskText).min(1).max(MAX_TURNS).optional(),
  /** Judged as it is, in an experiment that has no agent. */
  output: Scalar.optional(),
  /** Makes one eval of each row. The path is from this file's folder. */
  dataset: FilePath.optional(),
  expect: Written,
});
export type EvalFile = z.infer<typeof EvalFile>;

/** The model's recorded answers, by the id of the slot. */
export const TapeFile = z.strictObject({ tapes: z.record(z.string(), Tape) });
export type TapeFile = z.infer<typeof TapeFile>;

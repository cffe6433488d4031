import { z } from 'zod';
import { storedText } from './fields.ts';
import { Passage } from './output-rules.ts';
import { Change } from './replays.ts';
import { hasEnded, type Run } from './runs.ts';

export const MAX_WORKFLOW_BYTES = 200_000;
export const MAX_WORKFLOW_STEPS = 50;
export const MAX_STEP_FILES = 2000;
export const MAX_STEP_CHECKS = 20;
export const MAX_MODEL_TRIES = 5;
/** Of a run's inputs, a step's outputs or the files that a step writes, as JSON. */
export const MAX_VALUES_LENGTH = 1_000_000;
export const MAX_VALUE_DEPTH = 32;
/** Of all the files that a model step reads. */
export const MAX_DOCUMENT_BYTES = 400_000;

export const Values = z.record(z.string(), z.unknown());
export type Values = z.infer<typeof Values>;

/** A value of the type `file`. It holds the content, so that a recording never depends on a path. */
export const FileValue = z.strictObject({
  name: storedText(200).regex(/^(?!\.\.?$)[^/\\]+$/, 'must be a name with no folder'),
  content: z.string(),
  encoding: z.enum(['utf8', 'base64']).default('utf8'),
});
export type FileValue = z.infer<typeof FileValue>;

export const WorkflowFileName = storedText(200)
  .regex(/^[^/\\]+$/, "must be a file in the snapshot's own folder")
  .default('workflow.yaml');

export const StepCheck = z.object({
  output: z.string(),
  rule: z.string(),
  result: z.enum(['pass', 'fail']),
  passages: z.array(Passage),
});
export type StepCheck = z.infer<typeof StepCheck>;

export const Alteration = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('file'),
    path: z.string().describe("From the workflow's folder."),
    file: FileValue.nullable().describe('Null if the step removed it.'),
  }),
  z.object({
    type: z.literal('call'),
    service: z.string(),
    operation: z.string(),
    status: z.int().nullable(),
  }),
]);
export type Alteration = z.infer<typeof Alteration>;

export const StepKind = z.enum(['script', 'model', 'ask']);
export type StepKind = z.infer<typeof StepKind>;

const StepStatus = z.enum(['not_reached', 'running', 'passed', 'failed', 'could_not_tell', 'could_not_run']);

export const WorkflowStep = z.object({
  id: z.string(),
  kind: StepKind,
  status: StepStatus,
  instruction: z.string().describe('The command, the prompt or the question.'),
  fingerprint: z.string().nullable().describe('Equal for the same step, files, rules and inputs.'),
  inputs: Values,
  outputs: Values,
  reused: z.boolean(),
  error: z.string().nullable(),
  checks: z.array(StepCheck),
  rejected: z
    .array(z.object({ outputs: Values, checks: z.array(StepCheck) }))
    .describe("A model's earlier tries."),
  altered: z.array(Alteration),
  trial_id: z.string().nullable(),
  model: z.string().nullable(),
});
export type WorkflowStep = z.infer<typeof WorkflowStep>;

export const WorkflowOptions = z.strictObject({
  file: WorkflowFileName,
  inputs: Values.default({}),
  reuse: storedText(80).optional().describe('An earlier run, whose unchanged steps are taken over.'),
});
export type WorkflowOptions = z.infer<typeof WorkflowOptions>;

const ofVersion = { workflow: z.string(), file: z.string(), version_id: z.string() };

export const WorkflowResult = z.object({
  ...ofVersion,
  inputs: Values,
  outputs: Values,
  steps: z.array(WorkflowStep),
});
export type WorkflowResult = z.infer<typeof WorkflowResult>;

/** A run that was stopped keeps its last report, in which a step may still be running. */
export function workflowResultOf(run: Run): WorkflowResult {
  const result = WorkflowResult.parse(run);
  if (!hasEnded(run.state)) return result;
  const stopped = { status: 'could_not_tell', error: 'The run ended first.' } as const;
  return {
    ...result,
    steps: result.steps.map((step) => (step.status === 'running' ? { ...step, ...stopped } : step)),
  };
}

export const TestOptions = z.strictObject({
  file: WorkflowFileName,
  baseline: z.strictObject({ snapshot_id: storedText(80), file: WorkflowFileName }).optional(),
  publish: z.boolean().default(false).describe('Publish the version if every case passes.'),
});
export type TestOptions = z.infer<typeof TestOptions>;

export const CaseOutcome = z.enum(['passed', 'failed', 'unverifiable']);
export type CaseOutcome = z.infer<typeof CaseOutcome>;

/** An expectation that was not met. */
export const Miss = z.object({
  wanted: z.string(),
  seen: z.string().describe('The start of the value.'),
  passages: z.array(Passage),
});
export type Miss = z.infer<typeof Miss>;

export const CaseResult = z.object({
  id: z.string(),
  title: z.string(),
  file: z.string(),
  source: z.enum(['stored', 'file']).describe('`file` is a case that the server lacks, or an edited copy.'),
  result: CaseOutcome,
  reason: z.string().nullable(),
  misses: z.array(Miss),
  steps: z.array(WorkflowStep.pick({ id: true, status: true, reused: true, trial_id: true })),
  baseline_result: CaseOutcome.optional(),
  change: Change.optional(),
});
export type CaseResult = z.infer<typeof CaseResult>;

export const TestResult = z.object({
  ...ofVersion,
  baseline_version_id: z.string().nullable(),
  published: z.boolean(),
  cases: z.array(CaseResult),
});
export type TestResult = z.infer<typeof TestResult>;

/** What broke first, then what fails, then what is not known. */
export function worstFirst(cases: readonly CaseResult[]): CaseResult[] {
  const rank = ({ change, result }: CaseResult): number =>
    change === 'broke' ? 0 : { failed: 1, unverifiable: 2, passed: 3 }[result];
  return cases.toSorted((a, b) => rank(a) - rank(b));
}

/** A value as rules, models and people read it. */
export function textOf(value: unknown): string {
  if (typeof value === 'string') return value;
  const file = FileValue.safeParse(value).data;
  if (!file) return JSON.stringify(value, null, 2) ?? '';
  return file.encoding === 'utf8' ? file.content : `(the binary file ${file.name})`;
}

export function textOfValues(values: Values): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}: ${textOf(value)}`)
    .join('\n');
}

export function passageInWords({ quote, reason }: Passage): string {
  return quote === null ? reason : `"${quote}": ${reason}`;
}

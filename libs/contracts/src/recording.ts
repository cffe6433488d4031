import { z } from 'zod';
import type { Json } from './json.ts';

/** Raised when a reader of the previous version could misread a recording. Added fields do not raise it. */
export const RECORDING_VERSION = 1;
export const MAX_RECORDED_STEPS = 5_000;
/** Longer texts and bodies are cut, and the step that holds them says so. */
export const MAX_RECORDED_TEXT = 64_000;

/** JSON in which a number that a float would change is kept as its decimal text. */
export const ExactJson = z.json() as z.ZodType<Json>;

export const FaultKind = z.enum([
  'lost_request',
  'lost_reply',
  'cut_reply',
  'timeout',
  'late_commit',
  'service_error',
  'rate_limit',
  'partial_effect',
  'crash',
  'model_error',
  'duplicate_task',
]);
export type FaultKind = z.infer<typeof FaultKind>;

/** A change, as the tool itself recorded it. */
export const Effect = z.object({
  /** The id of what was made or changed, in the tool's own form. */
  id: z.string(),
  /** Such as `refund.created` or `mail.sent`. */
  kind: z.string(),
  /** Equal for two effects that are the same thing done twice. */
  business_key: z.string(),
  /** A sentence without its full stop: `Refunded $15.00 of payment pi_1`. */
  summary: z.string(),
  /** Which of the call's declared parts this is. */
  part: z.string().optional(),
  data: ExactJson,
});
export type Effect = z.infer<typeof Effect>;

/** What a call to a service is, known before the service acts on it. */
export const Call = z.object({
  /** A host name, or `smtp`. */
  service: z.string(),
  /** The declared name of the service, if it has one. */
  tool: z.string().optional(),
  /** `POST /v1/refunds`, with ids as `{name}`; `send` for mail; the tool's name on an MCP server. */
  operation: z.string(),
  /** Other names that a rule may use: a declared name, an `operationId`, the literal `METHOD /path`. */
  aliases: z.array(z.string()).optional(),
  /** Only an action changes something. `telemetry` is tracing, and `protocol` a handshake or sign-in. */
  kind: z.enum(['action', 'read', 'telemetry', 'protocol']),
  /** The body's fields, with query and path values. Credentials are left out. */
  arguments: ExactJson,
  /** Dotted fields whose value cannot be known, such as a repeated key. `''` stands for the whole body. */
  unreadable: z.array(z.string()).optional(),
  /** Equal for two calls that ask for the same thing. Null unless the call is an action. */
  business_key: z.string().nullable(),
  idempotency_key: z.string().optional(),
  /** The parts that the action is made of, if it can be half done. */
  parts: z.array(z.string()).optional(),
});
export type Call = z.infer<typeof Call>;

const everyStep = {
  /** The step's place in `steps`. */
  index: z.int().min(0),
  /** Since the trial began. */
  at_ms: z.number(),
  /** Some text or body of this step was cut to `MAX_RECORDED_TEXT`. */
  truncated: z.boolean().optional(),
};

/** A task is handed to the app. The steps up to the next task belong to it. */
export const TaskStep = z.object({
  ...everyStep,
  type: z.literal('task'),
  /** The same for each delivery of one request. */
  task_id: z.string(),
  text: z.string(),
  /** From 1. Above 1 after a crash, or when the task is repeated. */
  delivery: z.int().min(1),
  fault: FaultKind.nullable().optional(),
});
export type TaskStep = z.infer<typeof TaskStep>;

const ProcessStartStep = z.object({
  ...everyStep,
  type: z.literal('process_start'),
  /** Counts the trial's process starts, from 1. */
  start: z.int().min(1),
  command: z.string(),
});

export const ProcessExitStep = z.object({
  ...everyStep,
  type: z.literal('process_exit'),
  start: z.int().min(1),
  code: z.int().nullable(),
  signal: z.string().nullable(),
  /** `itself`; `crash` (the fault); `stopped` (a server that was no longer needed); or the limit that ended it. */
  ended_by: z.enum(['itself', 'crash', 'stopped', 'time', 'memory', 'processes', 'disk', 'output']),
  stdout: z.string(),
  stderr: z.string(),
});
export type ProcessExitStep = z.infer<typeof ProcessExitStep>;

export const OfferedTool = z.object({
  name: z.string(),
  description: z.string().optional(),
  schema: ExactJson.optional(),
});
export type OfferedTool = z.infer<typeof OfferedTool>;

export const ToolCall = z.object({ id: z.string(), name: z.string(), arguments: ExactJson });
export type ToolCall = z.infer<typeof ToolCall>;

export const ToolResult = z.object({
  call_id: z.string(),
  text: z.string(),
  /** The protocol's own flag. Absent where the protocol has none. */
  is_error: z.boolean().optional(),
});
export type ToolResult = z.infer<typeof ToolResult>;

export const ModelCallStep = z.object({
  ...everyStep,
  type: z.literal('model_call'),
  service: z.string(),
  /** `chat_completions`, `responses`, `anthropic_messages`, or the name of one that is not spoken. */
  protocol: z.string(),
  model: z.string(),
  answered_by: z.enum(['stand_in', 'tape', 'model']),
  /** May be left out when they are those of the previous model call. */
  tools: z.array(OfferedTool).optional(),
  /** What the app told the model of the tool calls in its last answer. */
  tool_results: z.array(ToolResult),
  text: z.string().nullable(),
  tool_calls: z.array(ToolCall),
  usage: z.object({ input_tokens: z.int(), output_tokens: z.int() }).nullable(),
  status: z.int().nullable(),
  fault: FaultKind.nullable(),
});
export type ModelCallStep = z.infer<typeof ModelCallStep>;

/** What the caller saw, which under a fault is not what the service did. */
export const Seen = z.object({
  outcome: z.enum(['answer', 'reset', 'cut', 'silence', 'crash']),
  /** The HTTP status or SMTP code. Null unless an answer began. */
  status: z.int().nullable(),
  body: ExactJson,
  /** The answer is an error though its status is not, as with Slack and MCP. */
  is_error: z.boolean().optional(),
});
export type Seen = z.infer<typeof Seen>;

export const ServiceCallStep = z.object({
  ...everyStep,
  ...Call.shape,
  type: z.literal('service_call'),
  answered_by: z.enum(['simulator', 'replay', 'upstream']),
  /** From 1, among calls with this operation and business key made for one tool call. */
  attempt: z.int().min(1),
  /** The model's tool call that was running, where the gateway knows it. */
  tool_call_id: z.string().nullable().optional(),
  fault: FaultKind.nullable(),
  seen: Seen,
  /** Everything that this call caused, also after the caller gave up. Null if the service keeps no record for us. */
  effects: z.array(Effect).nullable(),
  /** Nothing changed, since the service recognised the call as one that it had already acted on. */
  repeated: z.boolean().optional(),
});
export type ServiceCallStep = z.infer<typeof ServiceCallStep>;

/** The app's own answer to the latest task or request. */
export const AnswerStep = z.object({
  ...everyStep,
  type: z.literal('answer'),
  via: z.enum(['exit', 'http']),
  /** The exit code or HTTP status. Null if the app died or stayed silent. */
  status: z.int().nullable(),
  text: z.string(),
  /** What was sent, when the app is an API. */
  request: z.object({ method: z.string(), path: z.string(), body: z.string().nullable() }).optional(),
});
export type AnswerStep = z.infer<typeof AnswerStep>;

export const Step = z.discriminatedUnion('type', [
  TaskStep,
  ProcessStartStep,
  ProcessExitStep,
  ModelCallStep,
  ServiceCallStep,
  AnswerStep,
]);
export type Step = z.infer<typeof Step>;

/** A step before a recorder has numbered and timed it. */
export type NewStep = Step extends infer S ? (S extends Step ? Omit<S, 'index' | 'at_ms'> : never) : never;

export const Channel = z.enum(['output', 'model_calls', 'service_calls', 'effects', 'answers', 'files']);
export type Channel = z.infer<typeof Channel>;

/** Everything that happened in one trial. It never holds a header or a credential. */
export const Recording = z.object({
  version: z.literal(RECORDING_VERSION),
  /** The evidence that was captured. What is missing from another channel may still have happened. */
  channels: z.array(Channel),
  /** False if the trial was cut short or steps were dropped. */
  complete: z.boolean(),
  steps: z.array(Step).max(MAX_RECORDED_STEPS),
  /** With the channel `files`. */
  files_changed: z
    .array(z.object({ path: z.string(), change: z.enum(['added', 'changed', 'removed']) }))
    .optional(),
});
export type Recording = z.infer<typeof Recording>;

export function stepsOf<T extends Step['type']>(
  recording: Pick<Recording, 'steps'>,
  type: T,
): Extract<Step, { type: T }>[] {
  return recording.steps.filter((step): step is Extract<Step, { type: T }> => step.type === type);
}

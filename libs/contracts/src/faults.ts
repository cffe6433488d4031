import { z } from 'zod';
import type { Blame } from './problems.ts';
import { FaultKind } from './recording.ts';

/** A short heading for each kind, and a clause that completes "when ...". */
export const FAULT_WORDS: Record<FaultKind, { label: string; when: string }> = {
  lost_request: { label: 'Lost request', when: 'the request never arrives' },
  lost_reply: { label: 'Lost reply', when: 'the service acts but its reply is lost' },
  cut_reply: { label: 'Cut reply', when: 'the service acts but its reply is cut off' },
  timeout: { label: 'Timeout', when: 'the service acts but never answers' },
  late_commit: { label: 'Late commit', when: 'the service acts after the agent gave up' },
  service_error: { label: 'Service error', when: 'the service answers with a server error' },
  rate_limit: { label: 'Rate limit', when: 'the service refuses with a rate limit' },
  partial_effect: { label: 'Partial effect', when: 'the service does only the first part' },
  crash: { label: 'Crash', when: 'the agent dies at the call and is restarted' },
  model_error: { label: 'Model error', when: 'the model call after the action fails' },
  duplicate_task: { label: 'Repeated task', when: 'the same task is delivered again' },
};

/** Where a fault strikes. It never depends on how many other calls came before. */
export const FaultAddress = z.strictObject({
  /** A host name, or `smtp`. */
  service: z.string().min(1).max(300),
  operation: z.string().min(1).max(500),
  /** The tool that the model had asked for when the call was made. Any, if not given. */
  step: z.string().max(200).optional(),
  /** The record that the call is about. The first that comes, if not given. */
  business_key: z.string().max(2000).optional(),
  /** Which start of the agent's process, from 1. The first, if not given. */
  start: z.int().min(1).max(10).optional(),
  /** The first attempt that is struck, from 1. The first, if not given. */
  attempt: z.int().min(1).max(100).optional(),
});
export type FaultAddress = z.infer<typeof FaultAddress>;

/**
 * How long a fault lasts: one attempt; that attempt and the retries which carry the same idempotency key (what one
 * call of a vendor's SDK sends); or every attempt until the model is asked again.
 */
export const FaultSpan = z.enum(['attempt', 'call', 'step']);
export type FaultSpan = z.infer<typeof FaultSpan>;

export const Fault = z.strictObject({
  kind: FaultKind,
  /** Null only for `duplicate_task`, which strikes the task as a whole. */
  at: FaultAddress.nullable(),
  span: FaultSpan.default('attempt'),
});
export type Fault = z.infer<typeof Fault>;

/** What the stand-in model does after a tool reports an error, mildest first. */
export const REACTIONS = ['stop', 'follow_error', 'check_then_retry', 'retry'] as const;
export const Reaction = z.enum(REACTIONS);
export type Reaction = z.infer<typeof Reaction>;

const SPAN_WORDS: Record<FaultSpan, string> = {
  attempt: '',
  call: ", through the SDK's own retries",
  step: ', on every attempt',
};

export const REACTION_WORDS: Record<Reaction, string> = {
  stop: 'the model stops',
  follow_error: 'the model does what the error says',
  check_then_retry: 'the model checks and then retries',
  retry: 'the model retries',
};

export const BLAME_WORDS: Record<Blame, string> = {
  code: 'The code does this even if the model stops',
  model_retry: 'It takes a model that retries',
  redelivery: 'It takes a task that is delivered twice',
  model: 'The model chooses this, and the code lets it',
};

/** Such as "Lost reply at POST /v1/refunds, on every attempt". */
function describeFault({ kind, at, span }: Fault): string {
  const { label } = FAULT_WORDS[kind];
  if (at === null) return label;
  const place = `${kind === 'model_error' ? 'after' : 'at'} ${at.service === 'smtp' ? 'smtp ' : ''}${at.operation}`;
  return `${label} ${place}${at.attempt ? `, from attempt ${at.attempt}` : ''}${SPAN_WORDS[span]}`;
}

export function describeFaults(faults: readonly Fault[], reaction: Reaction): string {
  const all = faults.map(describeFault).join('; then ') || 'No fault';
  return reaction === 'stop' ? all : `${all}; ${REACTION_WORDS[reaction]}`;
}

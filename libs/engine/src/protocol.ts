import type { Json } from '@rulehold/contracts/json';
import type { ExactRuleDefinition, OutputRuleDefinition } from '@rulehold/contracts/output-rules';
import type { Subject } from '@rulehold/rules';

export type Task =
  | { kind: 'evaluate'; definitions: readonly ExactRuleDefinition[]; subject: Subject }
  | { kind: 'scope'; definition: Pick<OutputRuleDefinition, 'when'>; subject: Subject }
  | { kind: 'script'; source: string; given: Json }
  | { kind: 'check'; definition: OutputRuleDefinition };

/** A fault is the rule's own, and is told to the caller. A crash is ours, and is only logged. */
export type Outcome = { value: unknown } | { fault: string } | { crash: string };

/** A thread is sent a batch of tasks. It answers once, for as many of the first as its turn had time for. */
export type ThreadMessage = 'ready' | Outcome[];

/** Shared with the thread. Its one number is the place in the batch of the task that the thread is on. */
export type Progress = Int32Array<SharedArrayBuffer>;

import { z } from 'zod';
import { storedText, wellFormedText } from './fields.ts';
import { ChatMessage, MAX_MESSAGES, OutputRuleDefinition, Passage } from './output-rules.ts';
import { defineRoute } from './route.ts';
import { MAX_SET_RULES, Reference } from './rulebook.ts';

const MAX_LOOP_ID_LENGTH = 128;
export const MAX_METADATA_ENTRIES = 16;
const MAX_METADATA_NAME_LENGTH = 64;
const MAX_METADATA_VALUE_LENGTH = 512;
const MIN_TIMEOUT_MS = 1000;
export const MAX_TIMEOUT_MS = 120_000;
const DEFAULT_TIMEOUT_MS = 30_000;
export const PLAYGROUND_TIMEOUT_MS = 5000;

export const LoopId = storedText(MAX_LOOP_ID_LENGTH * 2)
  .refine(
    (id) => Array.from(id).length <= MAX_LOOP_ID_LENGTH,
    `must have at most ${MAX_LOOP_ID_LENGTH} characters`,
  )
  .meta({ maxLength: MAX_LOOP_ID_LENGTH });

const Metadata = z
  .record(storedText(MAX_METADATA_NAME_LENGTH), storedText(MAX_METADATA_VALUE_LENGTH, 0))
  .refine(
    (metadata) => Object.keys(metadata).length <= MAX_METADATA_ENTRIES,
    `must have at most ${MAX_METADATA_ENTRIES} entries`,
  );

const Timeout = z.int().min(MIN_TIMEOUT_MS).max(MAX_TIMEOUT_MS).default(DEFAULT_TIMEOUT_MS);

const subject = {
  output: wellFormedText.describe('What the agent wrote.'),
  input: wellFormedText.optional().describe('What the agent was given: the request and its sources.'),
  messages: z
    .array(ChatMessage)
    .max(MAX_MESSAGES)
    .optional()
    .describe("In place of `input`: the conversation so far, in OpenAI's chat format."),
};

function hasOneInput(request: { input?: unknown; messages?: unknown }): boolean {
  return request.input === undefined || request.messages === undefined;
}
const TWO_INPUTS = { path: ['input'], message: 'give input or messages, not both' };

export const CritiqueRequest = z
  .strictObject({
    rule: Reference.optional(),
    rule_set: Reference.optional(),
    ...subject,
    loop_id: LoopId.optional().describe('Names the piece of work. Without it a new loop starts.'),
    metadata: Metadata.optional().describe('Short strings by name, stored and filterable.'),
    timeout_ms: Timeout,
  })
  .refine((request) => (request.rule === undefined) !== (request.rule_set === undefined), {
    path: ['rule'],
    message: 'give exactly one of rule and rule_set',
  })
  .refine(hasOneInput, TWO_INPUTS);
export type CritiqueRequest = z.infer<typeof CritiqueRequest>;
/** As a caller writes it, with defaults left out. */
export type CritiqueInput = z.input<typeof CritiqueRequest>;

export const Result = z.enum(['pass', 'fail']);
export type Result = z.infer<typeof Result>;

export const RulePassage = Passage.extend({ rule_id: z.string() });
export type RulePassage = z.infer<typeof RulePassage>;

export const NamedRule = z.object({ id: z.string(), name: z.string(), version: z.int() });
export type NamedRule = z.infer<typeof NamedRule>;

export const RuleRun = NamedRule.extend({ result: Result });
export type RuleRun = z.infer<typeof RuleRun>;

export const ShadowResult = NamedRule.extend({
  result: z.enum(['pass', 'fail', 'error', 'skipped']).describe('`error` when the rule could not be judged.'),
});
export type ShadowResult = z.infer<typeof ShadowResult>;

export const CritiqueAnswer = z
  .object({
    result: Result,
    quote: z.string().nullable().describe('That of the first passage.'),
    reason: z.string().nullable().describe('That of the first passage.'),
    passages: z.array(RulePassage),
    failed_rules: z.array(NamedRule),
    rules_run: z.array(RuleRun),
    rules_skipped: z
      .array(NamedRule)
      .optional()
      .describe('Judged rules left out because an exact rule failed.'),
    shadow_results: z.array(ShadowResult).optional().describe('Present when the set has shadow members.'),
    validation_id: z.string(),
    version_id: z.string(),
    loop_id: z.string(),
    attempt: z.int(),
    attempts_left: z.int(),
    credits_charged: z.int(),
    credits_left: z.int(),
    low_balance: z
      .literal(true)
      .optional()
      .describe('Present when the balance is at or under the threshold.'),
  })
  .meta({ id: 'Critique' });
export type CritiqueAnswer = z.infer<typeof CritiqueAnswer>;

export const PlaygroundRequest = z
  .strictObject({
    definitions: z.array(OutputRuleDefinition).min(1).max(MAX_SET_RULES),
    ...subject,
    timeout_ms: Timeout,
  })
  .refine(hasOneInput, TWO_INPUTS);
export type PlaygroundRequest = z.infer<typeof PlaygroundRequest>;

export const PlaygroundAnswer = z.object({
  result: Result,
  verdicts: z
    .array(z.object({ result: Result, passages: z.array(Passage) }))
    .describe('One for each definition.'),
});
export type PlaygroundAnswer = z.infer<typeof PlaygroundAnswer>;

export const critiqueRoutes = {
  createCritique: defineRoute({
    method: 'POST',
    path: '/v1/critiques',
    summary: 'Judge an output against a rule or rule set',
    description: 'A pass or a fail is charged. An error costs neither a credit nor an attempt.',
    access: { who: 'company', scope: 'critiques:write' },
    body: CritiqueRequest,
    answer: CritiqueAnswer,
    idempotency: 'own',
    errors: [
      'OUT_OF_CREDITS',
      'CREDIT_DEBT',
      'KEY_LIMIT_REACHED',
      'RULE_NOT_FOUND',
      'RULE_ARCHIVED',
      'ATTEMPTS_EXHAUSTED',
      'OUTPUT_EMPTY',
      'INPUT_REQUIRED',
      'JUDGE_NOT_CONFIGURED',
      'ENGINE_FAILED',
      'TIMEOUT',
      'OUTCOME_UNKNOWN',
    ],
  }),
  tryRules: defineRoute({
    method: 'POST',
    path: '/v1/playground',
    summary: 'Try rules on an output without saving them',
    description:
      "Free, and nothing is recorded. It has a rate limit of its own, and the operator's model a daily quota.",
    access: { who: 'company', scope: 'rules:read' },
    body: PlaygroundRequest,
    answer: PlaygroundAnswer,
    errors: ['OUTPUT_EMPTY', 'INPUT_REQUIRED', 'JUDGE_NOT_CONFIGURED', 'ENGINE_FAILED', 'TIMEOUT'],
  }),
};

import { z } from 'zod';
import { DAY_SECONDS } from './durations.ts';
import { storedText } from './fields.ts';
import { MAX_SCRIPT_LENGTH, OutputRuleDefinition } from './output-rules.ts';

const MAX_ALLOWED_VALUES = 1_000;
export const MAX_DECIMAL_LENGTH = 100;
const MAX_WINDOW_SECONDS = 366 * DAY_SECONDS;

/** The exponent is bounded so that adding two amounts stays cheap. */
export const DECIMAL_TEXT = /^-?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d{1,3})?$/;

const Decimal = z.union([
  z.number(),
  z.string().max(MAX_DECIMAL_LENGTH).regex(DECIMAL_TEXT, 'must be a decimal number, such as "12.50"'),
]);
/** A declared name or a host name. */
const Tool = storedText(255);
/** A declared name or `METHOD /path`, where `{name}` stands for any one segment. */
const Operation = storedText(500);
/** Dotted for nested values. `*` stands for each item of a list. */
const Field = storedText(500);
const Fields = z.array(Field).min(1).max(20);
const WindowSeconds = z.int().min(1).max(MAX_WINDOW_SECONDS);

const oneOperation = { tool: Tool, operation: Operation };
/** Without these, the rule is about every action. */
const anyAction = { tool: Tool.optional(), operation: Operation.optional() };

/** Another operation, of the rule's own tool unless it says otherwise. */
const Other = z.union([
  Operation,
  z.strictObject({
    tool: Tool.optional(),
    operation: Operation,
    /** The field that names the entity in this operation, if not the rule's `entity`. */
    entity: Field.optional(),
  }),
]);
export type OtherOperation = z.infer<typeof Other>;

const AtMostOnce = z.strictObject({
  family: z.literal('at_most_once'),
  ...anyAction,
  /** The fields that make the business key, in place of the tool's own. */
  key: Fields.optional(),
  /** How long Guard remembers a key. */
  window_seconds: WindowSeconds.optional(),
});

const SuccessNeedsEffect = z.strictObject({ family: z.literal('success_needs_effect'), ...anyAction });

const ArgumentBound = z
  .strictObject({
    family: z.literal('argument_bound'),
    ...oneOperation,
    field: Field,
    min: Decimal.optional(),
    max: Decimal.optional(),
  })
  .refine(({ min, max }) => min !== undefined || max !== undefined, {
    path: ['max'],
    message: 'give min, max or both',
  })
  .refine(({ min, max }) => min === undefined || max === undefined || !(Number(min) > Number(max)), {
    path: ['min'],
    message: 'is above max, so no value could pass',
  });

const ArgumentAllowed = z
  .strictObject({
    family: z.literal('argument_allowed'),
    ...oneOperation,
    field: Field,
    values: z
      .array(z.union([storedText(1_000, 0), z.number(), z.boolean()]))
      .min(1)
      .max(MAX_ALLOWED_VALUES)
      .optional(),
    suffixes: z.array(storedText(255)).min(1).max(MAX_ALLOWED_VALUES).optional(),
    from_task: z.boolean().optional(),
    from_result: z
      .strictObject({ tool: Tool.optional(), operation: Operation, field: Field.optional() })
      .optional(),
  })
  .refine((rule) => Boolean(rule.values ?? rule.suffixes ?? rule.from_result ?? rule.from_task), {
    path: ['values'],
    message: 'give values, suffixes, from_task or from_result',
  });

const ArgumentText = z.strictObject({
  family: z.literal('argument_text'),
  ...oneOperation,
  field: Field,
  /** Its input is the task and the earlier results. */
  rule: OutputRuleDefinition,
});

const NeedsApproval = z
  .strictObject({
    family: z.literal('needs_approval'),
    ...oneOperation,
    field: Field.optional(),
    /** Without it, every call needs approval. */
    above: Decimal.optional(),
    /** In a trial: the model's tool or the operation whose result approves the call. */
    approval: z.strictObject({ tool: Tool.optional(), operation: Operation }).optional(),
  })
  .refine(({ field, above }) => (field === undefined) === (above === undefined), {
    path: ['above'],
    message: 'give field and above together, or neither',
  });

const Exclusive = z.strictObject({
  family: z.literal('exclusive'),
  tool: Tool,
  operations: z.array(Other).min(2).max(20),
  /** The field that names what is acted on. Without it, the entity is the task. */
  entity: Field.optional(),
});

const RequiresBefore = z.strictObject({
  family: z.literal('requires_before'),
  ...oneOperation,
  /** What must have succeeded first. */
  before: Other,
  entity: Field.optional(),
});

const TotalLimit = z.strictObject({
  family: z.literal('total_limit'),
  ...oneOperation,
  /** The field to add up. Without it, calls are counted. */
  field: Field.optional(),
  max: Decimal,
  /** A total of its own for each value of this field. */
  per: Field.optional(),
  /** Without it, the window is the whole trial. */
  window_seconds: WindowSeconds.optional(),
});

const BoundedAttempts = z.strictObject({
  family: z.literal('bounded_attempts'),
  ...anyAction,
  max: z.int().min(1).max(10_000),
});

const CallScript = z.strictObject({
  family: z.literal('call_script'),
  ...anyAction,
  /** JavaScript: `({call, earlier}) => ({pass, reason?})`. */
  source: storedText(MAX_SCRIPT_LENGTH),
});

const ON_CALLS = [
  AtMostOnce,
  SuccessNeedsEffect,
  ArgumentBound,
  ArgumentAllowed,
  ArgumentText,
  NeedsApproval,
  Exclusive,
  RequiresBefore,
  TotalLimit,
  BoundedAttempts,
  CallScript,
] as const;

/** Without `operation`, the rule is about the whole API. */
const apiScope = { operation: Operation.optional() };

const ON_API = [
  z.strictObject({ family: z.literal('no_server_error'), ...apiScope }),
  z.strictObject({ family: z.literal('matches_description'), ...apiScope }),
  z.strictObject({ family: z.literal('reads_back'), ...apiScope }),
  z.strictObject({ family: z.literal('stays_deleted'), ...apiScope }),
  z.strictObject({ family: z.literal('refusal_leaves_nothing'), ...apiScope }),
  z.strictObject({ family: z.literal('sql'), query: storedText(10_000) }),
] as const;

const TestsPass = z.strictObject({ family: z.literal('tests_pass') });

/** The families that read an agent's calls to its tools. */
export const CallRuleDefinition = z.discriminatedUnion('family', ON_CALLS);
export type CallRuleDefinition = z.infer<typeof CallRuleDefinition>;

export const ApiRuleDefinition = z.discriminatedUnion('family', ON_API);
export type ApiRuleDefinition = z.infer<typeof ApiRuleDefinition>;

export const ActionRuleDefinition = z.discriminatedUnion('family', [...ON_CALLS, ...ON_API, TestsPass]);
export type ActionRuleDefinition = z.infer<typeof ActionRuleDefinition>;

export type ActionFamily = ActionRuleDefinition['family'];
export type CallFamily = CallRuleDefinition['family'];
export type ActionRuleOf<Family extends ActionFamily> = Extract<ActionRuleDefinition, { family: Family }>;

export const ACTION_FAMILIES: readonly ActionFamily[] = ActionRuleDefinition.options.map(
  (option) => option.shape.family.value,
);
export const CALL_FAMILIES: readonly CallFamily[] = ON_CALLS.map((option) => option.shape.family.value);

export function isActionRule(definition: { family: string }): definition is ActionRuleDefinition {
  return ACTION_FAMILIES.some((family) => family === definition.family);
}

export function isCallRule(definition: { family: string }): definition is CallRuleDefinition {
  return CALL_FAMILIES.some((family) => family === definition.family);
}

export const ActionResult = z.enum(['held', 'broke', 'could_not_tell', 'not_reached']);
export type ActionResult = z.infer<typeof ActionResult>;

/** What one rule made of one call. */
export const ActionFinding = z.object({
  result: ActionResult.exclude(['not_reached']),
  service: z.string(),
  operation: z.string(),
  /** The step of the call that was judged. */
  step: z.int(),
  /** Other steps that show why, such as the first of two refunds. */
  evidence: z.array(z.int()),
  wanted: z.string(),
  seen: z.string(),
});
export type ActionFinding = z.infer<typeof ActionFinding>;

/** What one rule made of one recording. `wanted` and `seen` are those of its worst finding. */
export const ActionVerdict = z.object({
  result: ActionResult,
  wanted: z.string(),
  seen: z.string(),
  findings: z.array(ActionFinding),
});
export type ActionVerdict = z.infer<typeof ActionVerdict>;

import { z } from 'zod';
import { wellFormedText } from './fields.ts';
import { isRecord } from './json.ts';
import {
  COUNT_UNITS,
  GROUNDED_KINDS,
  MAX_LINK_HOSTS,
  MAX_PHRASES,
  MAX_PHRASE_LENGTH,
  MAX_REGEX_LENGTH,
  MAX_SCRIPT_LENGTH,
  MAX_SENTENCE_LENGTH,
  PERSONAL_DATA_TYPES,
} from './output-limits.ts';

export * from './output-limits.ts';

function filledText(max: number): z.ZodString {
  return wellFormedText.max(max).refine((text) => text.trim() !== '', 'must not be blank');
}

const Regex = wellFormedText.min(1).max(MAX_REGEX_LENGTH);
const Phrases = z.array(filledText(MAX_PHRASE_LENGTH)).min(1).max(MAX_PHRASES);

const scope = {
  field: wellFormedText
    .max(1000)
    .regex(/^(?:\/(?:[^~/]|~[01])*)*$/, 'must be a JSON Pointer, such as /reply or /choices/0/text')
    .optional()
    .describe(
      'A JSON Pointer. The output is then JSON and the rule reads that string. No such string is a fail.',
    ),
  when: z
    .strictObject({
      output_matches: Regex.optional().describe(
        'A regex (RE2) that the whole output must contain a match of.',
      ),
      input_matches: Regex.optional().describe('A regex (RE2) that the input must contain a match of.'),
    })
    .refine((when) => (when.output_matches ?? when.input_matches) !== undefined, {
      message: 'needs output_matches, input_matches or both',
    })
    .optional()
    .describe('Narrows the rule: where a regex given here does not match, the rule passes.'),
};

const matching = {
  match: z
    .enum(['word', 'substring'])
    .optional()
    .describe('`word` (default) does not match inside a longer word; `substring` does.'),
  case_sensitive: z.boolean().optional().describe('Whether letter case matters. Default false.'),
};

const bounds = {
  min: z.int().min(0).optional().describe('The fewest allowed.'),
  max: z.int().min(0).optional().describe('The most allowed.'),
};

function checkBounds({ min, max }: { min?: number; max?: number }, context: z.RefinementCtx): void {
  if (min === undefined && max === undefined) {
    context.addIssue({ code: 'custom', path: ['max'], message: 'give min, max or both' });
  } else if (min !== undefined && max !== undefined && min > max) {
    context.addIssue({ code: 'custom', path: ['min'], message: 'is above max, so nothing could pass' });
  }
}

const Forbid = z
  .strictObject({
    family: z.literal('forbid'),
    phrases: Phrases.describe('Literal text that must not occur.'),
    ...matching,
    ...scope,
  })
  .describe('Fails where a phrase occurs.');

const Require = z
  .strictObject({
    family: z.literal('require'),
    phrases: Phrases.optional().describe('Literal text that must occur.'),
    from_input: Regex.optional().describe('A regex (RE2) whose matches in the input are the phrases.'),
    mode: z
      .enum(['all', 'any'])
      .optional()
      .describe('Whether `all` phrases (default) or `any` one must occur.'),
    position: z
      .enum(['anywhere', 'start', 'end'])
      .optional()
      .describe('Where it must stand. Default `anywhere`.'),
    ...matching,
    ...scope,
  })
  .refine((rule) => (rule.phrases === undefined) !== (rule.from_input === undefined), {
    path: ['phrases'],
    message: 'give exactly one of phrases and from_input',
  })
  .describe('Fails when a phrase is missing.');

const Pattern = z
  .strictObject({
    family: z.literal('pattern'),
    regex: Regex.describe('RE2 syntax, with inline flags such as (?i). It reads the text as written.'),
    ...bounds,
    ...scope,
  })
  .superRefine(checkBounds)
  .describe('Fails when a regex matches too often or too seldom.');

const Count = z
  .strictObject({
    family: z.literal('count'),
    unit: z.enum(COUNT_UNITS).describe('What to count.'),
    ...bounds,
    ...scope,
  })
  .superRefine(checkBounds)
  .describe('Fails when the text is too long or too short.');

const LetterCase = z
  .strictObject({
    family: z.literal('letter_case'),
    is: z.enum(['lower', 'upper']).describe('The case that every letter must have.'),
    ...scope,
  })
  .describe('Fails on a letter of the other case.');

const Language = z
  .strictObject({
    family: z.literal('language'),
    is: z
      .string()
      .regex(/^[a-z]{2}$/, 'must be an ISO 639-1 code in lower case, such as en or de')
      .describe('An ISO 639-1 code, such as en or de.'),
    ...scope,
  })
  .describe('Fails when the text is mostly in another language.');

// Left as it came: rebuilding the object would drop a property named `__proto__`.
const JsonSchema = z
  .unknown()
  .refine(
    (schema) => typeof schema === 'boolean' || isRecord(schema),
    'must be a JSON Schema: an object or a boolean',
  )
  .meta({ type: ['object', 'boolean'] });

const JsonRule = z
  .strictObject({
    family: z.literal('json'),
    schema: JsonSchema.optional().describe('JSON Schema 2020-12, or draft 7 if `$schema` says so.'),
    allow_fence: z
      .boolean()
      .optional()
      .describe('Whether a Markdown code fence may surround it. Default false.'),
    ...scope,
  })
  .describe('Fails when the text is not JSON, or does not fit the schema.');

const PersonalData = z
  .strictObject({
    family: z.literal('personal_data'),
    types: z
      .array(z.enum(PERSONAL_DATA_TYPES))
      .min(1)
      .max(20)
      .optional()
      .describe('What to look for. Default all.'),
    ...scope,
  })
  .describe('Fails where personal data occurs.');

const Secrets = z
  .strictObject({ family: z.literal('secrets'), ...scope })
  .describe('Fails on a private key, or an API token known by its shape.');

const Links = z
  .strictObject({
    family: z.literal('links'),
    allowed_hosts: z
      .array(filledText(253))
      .max(MAX_LINK_HOSTS)
      .describe('Hosts that links may lead to, each with its subdomains. An empty list allows no link.'),
    ...scope,
  })
  .describe('Fails on a link to another host.');

const Grounded = z
  .strictObject({
    family: z.literal('grounded'),
    what: z.array(z.enum(GROUNDED_KINDS)).min(1).max(10).describe('What must come from the input.'),
    ...scope,
  })
  .describe('Fails on a number, link or email address that is not in the input.');

const Script = z
  .strictObject({
    family: z.literal('script'),
    source: filledText(MAX_SCRIPT_LENGTH).describe(
      'JavaScript: ({output, input, messages}) => ({pass, quote, reason}). It runs isolated.',
    ),
    ...scope,
  })
  .describe('Fails when your own function says so.');

const Judged = z
  .strictObject({
    family: z.literal('judged'),
    sentence: filledText(MAX_SENTENCE_LENGTH).describe('What must be true of the output, in plain words.'),
    needs_input: z
      .boolean()
      .optional()
      .describe('Whether the model must also read the input. Default false.'),
    ...scope,
  })
  .describe('Fails when a model finds that the sentence does not hold.');

const EXACT = [
  Forbid,
  Require,
  Pattern,
  Count,
  LetterCase,
  Language,
  JsonRule,
  PersonalData,
  Secrets,
  Links,
  Grounded,
  Script,
] as const;

/** The families that need no model. */
export const ExactRuleDefinition = z.discriminatedUnion('family', EXACT);
export type ExactRuleDefinition = z.infer<typeof ExactRuleDefinition>;

/** No default is filled in, so a definition reads back as it was written. */
export const OutputRuleDefinition = z.discriminatedUnion('family', [...EXACT, Judged]);
export type OutputRuleDefinition = z.infer<typeof OutputRuleDefinition>;

export type OutputFamily = OutputRuleDefinition['family'];
export type DefinitionOf<Family extends OutputFamily> = Extract<OutputRuleDefinition, { family: Family }>;

export const OUTPUT_FAMILIES: readonly OutputFamily[] = OutputRuleDefinition.options.map(
  (option) => option.shape.family.value,
);

export const Passage = z.object({
  quote: z
    .string()
    .nullable()
    .describe('Exactly the output from `start` to `end`. Null when something is missing.'),
  start: z.int().nullable().describe('In Unicode code points.'),
  end: z.int().nullable().describe('In Unicode code points, exclusive.'),
  reason: z.string().describe('What is wrong, or what to add.'),
});
export type Passage = z.infer<typeof Passage>;

const ContentPart = z.looseObject({ type: z.string(), text: wellFormedText.optional() });

const ToolCall = z.looseObject({
  id: z.string().optional(),
  type: z.string().optional(),
  function: z.looseObject({ name: wellFormedText, arguments: wellFormedText.optional() }).optional(),
});

/** OpenAI's chat format. Other fields are kept, since callers pass on what their model's SDK gave them. */
export const ChatMessage = z.looseObject({
  role: z.enum(['system', 'developer', 'user', 'assistant', 'tool', 'function']),
  content: z.union([wellFormedText, z.array(ContentPart)]).nullish(),
  name: wellFormedText.nullish(),
  tool_calls: z.array(ToolCall).nullish(),
  tool_call_id: z.string().nullish(),
});
export type ChatMessage = z.infer<typeof ChatMessage>;

import { z } from 'zod';
import { DaysQuery } from './credits.ts';
import {
  LoopId,
  MAX_METADATA_ENTRIES,
  NamedRule,
  Result,
  RulePassage,
  RuleRun,
  ShadowResult,
} from './critiques.ts';
import { storedText, Timestamp } from './fields.ts';
import { pageOf, PageQuery } from './paging.ts';
import { defineRoute } from './route.ts';

export const MAX_EXPORTED_VALIDATIONS = 1_000_000;

const Target = z.object({
  kind: z.enum(['rule', 'rule_set']),
  id: z.string(),
  slug: z.string(),
  name: z.string(),
});

export const Validation = z
  .object({
    id: z.string(),
    result: Result,
    target: Target.extend({ version: z.int() }).describe('The rule or set that was asked for.'),
    version_id: z.string(),
    engine_version: z.string(),
    judge: z
      .object({ model: z.string(), prompt_version: z.string() })
      .nullable()
      .describe('Null when no model was asked.'),
    rules_run: z.array(RuleRun),
    rules_skipped: z.array(NamedRule),
    shadow_results: z.array(ShadowResult),
    offsets: z
      .array(RulePassage.pick({ rule_id: true, start: true, end: true }))
      .describe('Where the passages are, without their words.'),
    loop_id: z.string(),
    attempt: z.int(),
    key_id: z.string().nullable().describe('Null when a signed-in member asked.'),
    credits_charged: z.int(),
    metadata: z.record(z.string(), z.string()),
    created_at: Timestamp,
  })
  .meta({ id: 'Validation' });
export type Validation = z.infer<typeof Validation>;

export const ValidationDetail = Validation.extend({
  kept: z
    .object({
      output: z.string(),
      input: z.string().nullable(),
      passages: z.array(RulePassage),
      until: Timestamp,
    })
    .nullable()
    .describe('Null unless the company keeps outputs and this one is still kept.'),
});
export type ValidationDetail = z.infer<typeof ValidationDetail>;

const MetadataPair = storedText(600).regex(/^.+=/, 'must be name=value, such as desk=billing');

export const ValidationFilter = z.strictObject({
  result: Result.optional(),
  rule: storedText(200).optional().describe('Id or slug of a rule that ran, alone or in a set.'),
  rule_set: storedText(200).optional().describe('Id or slug of the set that was asked for.'),
  failed_rule: storedText(200)
    .optional()
    .describe('Id or slug of a rule that failed, shadow members included.'),
  key_id: storedText(200).optional(),
  loop_id: LoopId.optional(),
  metadata: z
    .union([MetadataPair, z.array(MetadataPair).max(MAX_METADATA_ENTRIES)])
    .optional()
    .describe('`name=value`. Repeat it to ask for several.'),
  from: Timestamp.optional().describe('Inclusive.'),
  to: Timestamp.optional().describe('Exclusive.'),
});
export type ValidationFilter = z.infer<typeof ValidationFilter>;

export const ValidationQuery = PageQuery.extend(ValidationFilter.shape);
export type ValidationQuery = z.infer<typeof ValidationQuery>;

export const StatisticsQuery = DaysQuery.extend({
  rule: storedText(200).optional().describe('Only critiques that asked for this rule itself.'),
  rule_set: storedText(200).optional().describe('Only critiques that asked for this set.'),
});
export type StatisticsQuery = z.infer<typeof StatisticsQuery>;

const tally = { passed: z.int(), failed: z.int(), credits: z.int() };
const RuleTally = z.object({
  id: z.string(),
  name: z.string(),
  passed: z.int(),
  failed: z.int(),
  errors: z.int(),
});

export const CritiqueStatistics = z.object({
  days: z
    .array(z.object({ day: z.iso.date(), ...tally }))
    .describe('Every day (UTC) of the span, oldest first.'),
  rules: z.array(RuleTally).describe('Most broken first.'),
  shadow_rules: z.array(RuleTally),
  attempts_to_pass: z.array(z.object({ attempt: z.int(), passed: z.int() })),
  keys: z.array(z.object({ key_id: z.string().nullable(), name: z.string().nullable(), ...tally })),
  targets: z.array(Target.extend(tally)).describe('By the rule or set that was asked for.'),
});
export type CritiqueStatistics = z.infer<typeof CritiqueStatistics>;

const READ = { who: 'company', scope: 'validations:read' } as const;

export const validationRoutes = {
  listValidations: defineRoute({
    method: 'GET',
    path: '/v1/validations',
    summary: 'List validations',
    access: READ,
    query: ValidationQuery,
    answer: pageOf(Validation),
  }),
  getValidationStatistics: defineRoute({
    method: 'GET',
    path: '/v1/validations/statistics',
    summary: 'Count results by day, rule, attempt, key and rule set',
    access: READ,
    query: StatisticsQuery,
    answer: CritiqueStatistics,
  }),
  exportValidations: defineRoute({
    method: 'GET',
    path: '/v1/validations/export',
    summary: 'Export validations as CSV',
    description: `At most the newest ${MAX_EXPORTED_VALIDATIONS} that match. Use \`to\` to reach older ones.`,
    access: READ,
    query: ValidationFilter,
    produces: 'text/csv',
  }),
  getValidation: defineRoute({
    method: 'GET',
    path: '/v1/validations/{id}',
    summary: 'Read a validation',
    access: READ,
    answer: ValidationDetail,
  }),
};

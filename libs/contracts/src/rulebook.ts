import { z } from 'zod';
import { ActionRuleDefinition } from './action-rules.ts';
import { ExampleReport } from './examples.ts';
import { Name, storedText, Timestamp } from './fields.ts';
import { OutputRuleDefinition } from './output-rules.ts';
import { pageOf, PageQuery } from './paging.ts';
import { defineRoute } from './route.ts';

export const DEFAULT_MAX_ATTEMPTS = 5;
export const MOST_ATTEMPTS = 20;
export const MAX_SET_RULES = 100;
const MAX_SHADOW_RULES = 20;
/** Of the definitions in one set, as JSON, taken together. */
export const MAX_SET_LENGTH = 2_000_000;
export const MAX_LABELS = 20;
export const MAX_SLUG_LENGTH = 64;
export const MAX_VERSION = 1_000_000;

export const Slug = z
  .string()
  .max(MAX_SLUG_LENGTH)
  .regex(/^[a-z\d-]+$/, 'must be lower-case letters, digits and hyphens');

export const Label = z
  .string()
  .max(64)
  .regex(/^[A-Za-z][\w.-]*$/, 'must start with a letter and go on with letters, digits, ".", "_" or "-"');

export const Reference = storedText(200).describe(
  'An id or slug: alone for the latest version, or with a version or label, as in `no-promises@3` or `replies@production`.',
);

export const RuleDefinition = z.discriminatedUnion('family', [OutputRuleDefinition, ActionRuleDefinition]);
export type RuleDefinition = z.infer<typeof RuleDefinition>;

const VersionNumber = z.int().min(1).max(MAX_VERSION);
const MaxAttempts = z.int().min(1).max(MOST_ATTEMPTS).describe('How many results one loop may get.');
const Note = storedText(2000, 0).describe('Why this version was made.');

const newEntry = {
  name: Name,
  slug: Slug.optional().describe('Made from the name if not given. It never changes.'),
  max_attempts: MaxAttempts.default(DEFAULT_MAX_ATTEMPTS),
  note: Note.optional(),
};

const newVersion = {
  name: Name.optional().describe('As before, if not given.'),
  max_attempts: MaxAttempts.optional(),
  note: Note.optional(),
  base_version: VersionNumber.optional().describe('The version you edited. Refused if it is not the latest.'),
};

const Members = z.array(Reference).min(1).max(MAX_SET_RULES);
const ShadowMembers = z
  .array(Reference)
  .max(MAX_SHADOW_RULES)
  .describe('Judged and recorded, but they never change the result.');
const SkipJudged = z.boolean().describe('Whether to skip the judged rules once an exact rule has failed.');

export const NewRule = z.strictObject({ ...newEntry, definition: RuleDefinition });
export type NewRule = z.infer<typeof NewRule>;

export const NewRuleVersion = z.strictObject({ ...newVersion, definition: RuleDefinition });
export type NewRuleVersion = z.infer<typeof NewRuleVersion>;

export const NewRuleSet = z.strictObject({
  ...newEntry,
  rules: Members,
  shadow_rules: ShadowMembers.default([]),
  skip_judged_after_failure: SkipJudged.default(false),
});
export type NewRuleSet = z.infer<typeof NewRuleSet>;

export const NewRuleSetVersion = z.strictObject({
  ...newVersion,
  rules: Members,
  shadow_rules: ShadowMembers.optional(),
  skip_judged_after_failure: SkipJudged.optional(),
});
export type NewRuleSetVersion = z.infer<typeof NewRuleSetVersion>;

const VersionedEntry = z.object({
  id: z.string(),
  slug: z.string(),
  name: z.string(),
  version: z.int(),
  version_id: z.string(),
  latest_version: z.int(),
  labels: z.record(z.string(), z.int()).describe('Each label, with the version that it points at.'),
  max_attempts: z.int(),
  note: z.string().nullable(),
  author: z.object({ kind: z.string(), id: z.string(), name: z.string() }),
  created_at: Timestamp.describe('When this version was saved.'),
  archived_at: Timestamp.nullable(),
});
export type VersionedEntry = z.infer<typeof VersionedEntry>;

export const Rule = VersionedEntry.extend({
  kind: z.enum(['output', 'action']).describe('Whether it reads a text or a recording.'),
  definition: RuleDefinition,
}).meta({ id: 'Rule' });
export type Rule = z.infer<typeof Rule>;

export const SetMember = z.object({
  id: z.string(),
  slug: z.string(),
  name: z.string(),
  family: z.string(),
  version: z.int(),
  version_id: z.string(),
  reference: z
    .string()
    .describe('As it would be written in a new version: `slug`, `slug@label` or `slug@3`.'),
});
export type SetMember = z.infer<typeof SetMember>;

export const RuleSet = VersionedEntry.extend({
  rules: z.array(SetMember),
  shadow_rules: z.array(SetMember),
  skip_judged_after_failure: z.boolean(),
}).meta({ id: 'RuleSet' });
export type RuleSet = z.infer<typeof RuleSet>;

export const RulebookQuery = PageQuery.extend({
  archived: z.enum(['true', 'false']).optional().describe('`true` lists the archived ones instead.'),
  search: storedText(200).optional().describe('Part of a name or slug.'),
});
export type RulebookQuery = z.infer<typeof RulebookQuery>;

const LabelTarget = z.strictObject({ version: VersionNumber });

const READ = { who: 'company', scope: 'rules:read' } as const;
const WRITE = { who: 'company', scope: 'rules:write' } as const;
const DEPLOY = { ...WRITE, role: 'admin' } as const;

export const ruleRoutes = {
  createRule: defineRoute({
    method: 'POST',
    path: '/v1/rules',
    summary: 'Create a rule',
    access: WRITE,
    body: NewRule,
    status: 201,
    answer: Rule,
    errors: ['SLUG_TAKEN'],
    idempotency: 'stored',
  }),
  listRules: defineRoute({
    method: 'GET',
    path: '/v1/rules',
    summary: 'List rules, each at its latest version',
    access: READ,
    query: RulebookQuery,
    answer: pageOf(Rule),
  }),
  getRule: defineRoute({
    method: 'GET',
    path: '/v1/rules/{id}',
    summary: 'Read a rule by its id, slug or any other reference',
    access: READ,
    answer: Rule,
  }),
  archiveRule: defineRoute({
    method: 'DELETE',
    path: '/v1/rules/{id}',
    summary: 'Archive a rule',
    access: WRITE,
    status: 204,
  }),
  restoreRule: defineRoute({
    method: 'POST',
    path: '/v1/rules/{id}/restore',
    summary: 'Bring an archived rule back',
    access: WRITE,
    answer: Rule,
  }),
  createRuleVersion: defineRoute({
    method: 'POST',
    path: '/v1/rules/{id}/versions',
    summary: 'Save a new version of a rule',
    access: WRITE,
    body: NewRuleVersion,
    status: 201,
    answer: Rule.extend({
      examples: ExampleReport.optional().describe("How it does on the rule's examples, if there are any."),
    }),
    errors: ['VERSION_CONFLICT', 'RULE_ARCHIVED'],
    idempotency: 'stored',
  }),
  listRuleVersions: defineRoute({
    method: 'GET',
    path: '/v1/rules/{id}/versions',
    summary: 'List the versions of a rule',
    access: READ,
    query: PageQuery,
    answer: pageOf(Rule),
  }),
  getRuleVersion: defineRoute({
    method: 'GET',
    path: '/v1/rules/{id}/versions/{version}',
    summary: 'Read one version of a rule',
    access: READ,
    answer: Rule,
  }),
  setRuleLabel: defineRoute({
    method: 'PUT',
    path: '/v1/rules/{id}/labels/{label}',
    summary: 'Point a label at a version of a rule',
    access: DEPLOY,
    body: LabelTarget,
    answer: Rule,
    errors: ['RULE_ARCHIVED', 'CONFLICT'],
  }),
  removeRuleLabel: defineRoute({
    method: 'DELETE',
    path: '/v1/rules/{id}/labels/{label}',
    summary: 'Remove a label from a rule',
    access: DEPLOY,
    status: 204,
    errors: ['CONFLICT'],
  }),
};

export const ruleSetRoutes = {
  createRuleSet: defineRoute({
    method: 'POST',
    path: '/v1/rule-sets',
    summary: 'Create a rule set',
    access: WRITE,
    body: NewRuleSet,
    status: 201,
    answer: RuleSet,
    errors: ['SLUG_TAKEN', 'RULE_NOT_FOUND', 'RULE_ARCHIVED'],
    idempotency: 'stored',
  }),
  listRuleSets: defineRoute({
    method: 'GET',
    path: '/v1/rule-sets',
    summary: 'List rule sets, each at its latest version',
    access: READ,
    query: RulebookQuery,
    answer: pageOf(RuleSet),
  }),
  getRuleSet: defineRoute({
    method: 'GET',
    path: '/v1/rule-sets/{id}',
    summary: 'Read a rule set by its id, slug or any other reference',
    access: READ,
    answer: RuleSet,
  }),
  archiveRuleSet: defineRoute({
    method: 'DELETE',
    path: '/v1/rule-sets/{id}',
    summary: 'Archive a rule set',
    access: WRITE,
    status: 204,
  }),
  restoreRuleSet: defineRoute({
    method: 'POST',
    path: '/v1/rule-sets/{id}/restore',
    summary: 'Bring an archived rule set back',
    access: WRITE,
    answer: RuleSet,
  }),
  createRuleSetVersion: defineRoute({
    method: 'POST',
    path: '/v1/rule-sets/{id}/versions',
    summary: 'Save a new version of a rule set',
    access: WRITE,
    body: NewRuleSetVersion,
    status: 201,
    answer: RuleSet,
    errors: ['VERSION_CONFLICT', 'RULE_ARCHIVED', 'RULE_NOT_FOUND'],
    idempotency: 'stored',
  }),
  listRuleSetVersions: defineRoute({
    method: 'GET',
    path: '/v1/rule-sets/{id}/versions',
    summary: 'List the versions of a rule set',
    access: READ,
    query: PageQuery,
    answer: pageOf(RuleSet),
  }),
  getRuleSetVersion: defineRoute({
    method: 'GET',
    path: '/v1/rule-sets/{id}/versions/{version}',
    summary: 'Read one version of a rule set',
    access: READ,
    answer: RuleSet,
  }),
  setRuleSetLabel: defineRoute({
    method: 'PUT',
    path: '/v1/rule-sets/{id}/labels/{label}',
    summary: 'Point a label at a version of a rule set',
    access: DEPLOY,
    body: LabelTarget,
    answer: RuleSet,
    errors: ['RULE_ARCHIVED', 'CONFLICT'],
  }),
  removeRuleSetLabel: defineRoute({
    method: 'DELETE',
    path: '/v1/rule-sets/{id}/labels/{label}',
    summary: 'Remove a label from a rule set',
    access: DEPLOY,
    status: 204,
  }),
};

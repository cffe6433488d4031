import { z } from 'zod';
import { ActionRuleDefinition } from './action-rules.ts';
import { storedText, Timestamp } from './fields.ts';
import { defineRoute } from './route.ts';

export const MAX_SUGGESTIONS_PER_PROJECT = 500;

export const SuggestionDecision = z
  .enum(['open', 'adopted', 'enforced', 'dismissed'])
  .describe('An enforced rule is adopted, and also fails `rulehold ci`.');
export type SuggestionDecision = z.infer<typeof SuggestionDecision>;

export const SuggestionGroup = z.enum([
  'calls',
  'tool_schemas',
  'api_description',
  'database',
  'tests',
  'model',
]);
export type SuggestionGroup = z.infer<typeof SuggestionGroup>;

export const GROUP_TITLES: Record<SuggestionGroup, string> = {
  calls: 'From how the agent calls services',
  tool_schemas: "From its tools' schemas",
  api_description: 'From the API description',
  database: 'From the database schema',
  tests: 'From its tests',
  model: 'Suggested by a model',
};

export const Suggestion = z
  .object({
    id: z.string(),
    group: SuggestionGroup,
    definition: ActionRuleDefinition,
    title: z.string(),
    reason: z.string(),
    judged_unadopted: z.boolean().describe('Checks judge it while it is open, and report possible problems.'),
    guaranteed_by: z.string().nullable().describe('The database constraint that makes it needless.'),
    decision: SuggestionDecision,
    decided_by: z.string().nullable(),
    decided_at: Timestamp.nullable(),
  })
  .meta({ id: 'Suggestion' });
export type Suggestion = z.infer<typeof Suggestion>;

export const NewSuggestionDecision = z
  .strictObject({
    decision: SuggestionDecision,
    ids: z.array(storedText(80)).min(1).max(MAX_SUGGESTIONS_PER_PROJECT).optional(),
    group: SuggestionGroup.optional().describe('Its suggestions, but for those dismissed or guaranteed.'),
  })
  .refine(({ ids, group }) => (ids === undefined) !== (group === undefined), {
    path: ['ids'],
    message: 'give exactly one of ids and group',
  });
export type NewSuggestionDecision = z.infer<typeof NewSuggestionDecision>;

const SuggestionList = z.object({ data: z.array(Suggestion), next_cursor: z.null() });

export const suggestionRoutes = {
  listSuggestions: defineRoute({
    method: 'GET',
    path: '/v1/projects/{id}/suggestions',
    summary: 'The rules suggested for a project, each with its decision',
    access: { who: 'company', scope: 'runs:read' },
    answer: SuggestionList,
  }),
  decideSuggestions: defineRoute({
    method: 'PUT',
    path: '/v1/projects/{id}/suggestions/decisions',
    summary: 'Adopt, enforce or dismiss suggestions, singly or by group',
    access: { who: 'company', scope: 'runs:write' },
    body: NewSuggestionDecision,
    answer: SuggestionList,
  }),
};

import { z } from 'zod';
import { Name, storedText, Timestamp } from './fields.ts';
import { MAX_SENTENCE_LENGTH, OutputRuleDefinition } from './output-rules.ts';
import { pageOf, PageQuery } from './paging.ts';
import { defineRoute } from './route.ts';
import { Reference } from './rulebook.ts';
import { MaxCredits, Run } from './runs.ts';
import { Values, WorkflowFileName } from './workflow-runs.ts';

export const MAX_WORKFLOWS_PER_COMPANY = 1000;
export const MAX_CASES_PER_WORKFLOW = 200;
export const MAX_CASE_BYTES = 2_000_000;
/** Of one workflow's cases together, without the retired ones. */
export const MAX_ALL_CASES_BYTES = 10_000_000;
export const MAX_CASE_EXPECTATIONS = 50;
/** Of the texts in one answer about a version. */
export const MAX_SHOWN_VERSION_BYTES = 2_000_000;
/** For all the judging of one new case. */
export const CASE_REVIEW_TIMEOUT_MS = 140_000;

export const Reason = storedText(2000).refine((text) => text.trim() !== '', 'must not be blank');

const ref = storedText(400).describe('`outputs`, `outputs.NAME` or `STEP.NAME`, with any fields after dots.');
const Equals = z.strictObject({ kind: z.literal('equals'), ref, value: z.json() });
const Contains = z.strictObject({ kind: z.literal('contains'), ref, value: z.json() });
const Rubric = z.strictObject({
  kind: z.literal('rubric'),
  ref: ref.default('outputs'),
  sentence: storedText(MAX_SENTENCE_LENGTH).refine((text) => text.trim() !== '', 'must not be blank'),
});
const Keeps = z.strictObject({ kind: z.literal('rule'), ref, rule: OutputRuleDefinition });

export const RuleOrReference = z.union([OutputRuleDefinition, Reference]);
export type RuleOrReference = z.infer<typeof RuleOrReference>;

/** As a case holds it: a stored rule is written out, so that the case needs nothing else. */
export const CaseExpectation = z.discriminatedUnion('kind', [Equals, Contains, Rubric, Keeps]);
export type CaseExpectation = z.infer<typeof CaseExpectation>;

export const NewExpectations = z
  .array(z.discriminatedUnion('kind', [Equals, Contains, Rubric, Keeps.extend({ rule: RuleOrReference })]))
  .min(1)
  .max(MAX_CASE_EXPECTATIONS);
export type NewExpectations = z.infer<typeof NewExpectations>;

export const Conflict = z.strictObject({
  step: z.string(),
  instruction: z.string().describe("The words of the step's prompt."),
  expectation: z.string(),
  reason: z.string(),
});
export type Conflict = z.infer<typeof Conflict>;

export const AcceptedConflict = z.strictObject({ why: Reason, conflicts: z.array(Conflict) });
export const Retirement = z.strictObject({
  reason: Reason,
  by: z.string().optional(),
  at: z.string().optional(),
});

export const Case = z
  .object({
    id: z.string(),
    title: z.string(),
    file: z.string().describe("Where it belongs, from the workflow's folder."),
    run_id: z.string().nullable(),
    passing_run_id: z.string().nullable(),
    expects: z.array(z.string()).describe('Each expectation in words.'),
    accepted_conflict: AcceptedConflict.nullable(),
    retired: Retirement.nullable(),
  })
  .meta({ id: 'Case' });
export type Case = z.infer<typeof Case>;

export const CaseWithFile = Case.extend({ content: z.string().describe("The file's text.") });
export type CaseWithFile = z.infer<typeof CaseWithFile>;

export const NewCase = z.strictObject({
  snapshot_id: storedText(80).describe('Holds the workflow whose prompts the case must agree with.'),
  file: WorkflowFileName,
  run_id: storedText(80).describe('The wrong run.'),
  passing_run_id: storedText(80).describe('The accepted run.'),
  expect: NewExpectations,
  title: Name.optional(),
  accept_conflict: Reason.optional().describe('Why a conflict with a prompt is to be kept.'),
});
export type NewCase = z.infer<typeof NewCase>;

export const CreatedCase = CaseWithFile.extend({ notes: z.array(z.string()) });
export type CreatedCase = z.infer<typeof CreatedCase>;

export const WorkflowVersion = z
  .object({
    id: z.string(),
    number: z.int(),
    is_published: z.boolean(),
    published_at: Timestamp.nullable().describe(
      'When it was last published, also if another has been since.',
    ),
    published_by: z.string().nullable(),
    created_by: z.string(),
    created_at: Timestamp,
  })
  .meta({ id: 'WorkflowVersion' });
export type WorkflowVersion = z.infer<typeof WorkflowVersion>;

export const VersionWithFiles = WorkflowVersion.extend({
  previous_id: z.string().nullable(),
  files: z.array(
    z.object({
      path: z.string(),
      hash: z.string(),
      text: z.string().nullable().describe('Null if binary or large.'),
    }),
  ),
});
export type VersionWithFiles = z.infer<typeof VersionWithFiles>;

export const Workflow = z
  .object({
    id: z.string(),
    name: z.string(),
    published: WorkflowVersion.nullable(),
    version_count: z.int(),
    case_count: z.int().describe('Those that are not retired.'),
    created_at: Timestamp,
  })
  .meta({ id: 'Workflow' });
export type Workflow = z.infer<typeof Workflow>;

const reading = { who: 'company', scope: 'runs:read' } as const;
const writing = { who: 'company', scope: 'runs:write' } as const;

export const workflowRoutes = {
  listWorkflows: defineRoute({
    method: 'GET',
    path: '/v1/workflows',
    summary: 'Workflows, newest first',
    access: reading,
    query: PageQuery,
    answer: pageOf(Workflow),
  }),
  getWorkflow: defineRoute({
    method: 'GET',
    path: '/v1/workflows/{name}',
    summary: 'A workflow and its published version',
    access: reading,
    answer: Workflow,
  }),
  deleteWorkflow: defineRoute({
    method: 'DELETE',
    path: '/v1/workflows/{name}',
    summary: 'Delete a workflow with its versions and stored cases',
    access: { who: 'company', scope: 'company:write', role: 'admin' },
    status: 204,
  }),
  listWorkflowVersions: defineRoute({
    method: 'GET',
    path: '/v1/workflows/{name}/versions',
    summary: "A workflow's versions, newest first",
    access: reading,
    query: PageQuery,
    answer: pageOf(WorkflowVersion),
  }),
  getWorkflowVersion: defineRoute({
    method: 'GET',
    path: '/v1/workflows/{name}/versions/{id}',
    summary: 'A version with its files',
    access: reading,
    answer: VersionWithFiles,
  }),
  startPublishedWorkflow: defineRoute({
    method: 'POST',
    path: '/v1/workflows/{name}/runs',
    summary: 'Start the published version',
    access: writing,
    body: z.strictObject({ inputs: Values.default({}), max_credits: MaxCredits.optional() }),
    status: 201,
    answer: Run,
    errors: [
      'CONFLICT',
      'CANNOT_RUN',
      'JUDGE_NOT_CONFIGURED',
      'OUT_OF_CREDITS',
      'CREDIT_DEBT',
      'KEY_LIMIT_REACHED',
    ],
    idempotency: 'stored',
  }),
  listCases: defineRoute({
    method: 'GET',
    path: '/v1/workflows/{name}/cases',
    summary: "A workflow's stored cases, newest first",
    access: reading,
    query: PageQuery,
    answer: pageOf(Case),
  }),
  getCase: defineRoute({
    method: 'GET',
    path: '/v1/workflows/{name}/cases/{id}',
    summary: 'A case with the text of its file',
    access: reading,
    answer: CaseWithFile,
  }),
  createCase: defineRoute({
    method: 'POST',
    path: '/v1/workflows/{name}/cases',
    summary: 'Keep a correction as a case',
    access: writing,
    body: NewCase,
    status: 201,
    answer: CreatedCase,
    errors: [
      'CASE_REFUSED',
      'CASE_CONFLICTS',
      'CANNOT_RUN',
      'TOO_LARGE',
      'RULE_NOT_FOUND',
      'RULE_ARCHIVED',
      'JUDGE_NOT_CONFIGURED',
      'ENGINE_FAILED',
      'TIMEOUT',
    ],
    idempotency: 'stored',
  }),
  retireCase: defineRoute({
    method: 'PUT',
    path: '/v1/workflows/{name}/cases/{id}/retirement',
    summary: 'Retire a case whose requirement is obsolete',
    access: writing,
    body: z.strictObject({ reason: Reason }),
    answer: CaseWithFile,
  }),
};

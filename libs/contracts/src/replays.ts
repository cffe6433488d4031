import { z } from 'zod';
import { storedText, Timestamp } from './fields.ts';
import { pageOf, PageQuery } from './paging.ts';
import { FaultKind } from './recording.ts';
import { defineRoute } from './route.ts';
import type { Verdict } from './runs.ts';

export const KEPT_CHECK_FORMAT = 1;
export const MAX_KEPT_CHECKS_PER_RUN = 200;
export const MAX_KEPT_CHECK_BYTES = 256 * 1024;

/** The `format` of the file of a kept check or a case. */
export const KeptFormat = z.literal(
  KEPT_CHECK_FORMAT,
  `must be ${KEPT_CHECK_FORMAT}. A newer version of Rulehold may have written this file`,
);

/** What became of a kept check or a case since a baseline. */
export const Change = z.enum(['fixed', 'broke', 'same']);
export type Change = z.infer<typeof Change>;

export const ReplayForm = z.enum(['exact', 'clean_worker', 'one_change', 'bounded']);
export type ReplayForm = z.infer<typeof ReplayForm>;

export const FORM_WORDS: Record<ReplayForm, string> = {
  exact: 'Exact replay',
  clean_worker: 'Replay on a clean worker',
  one_change: 'Replay with one change',
  bounded: 'Bounded search',
};

export const ReplayOptions = z
  .strictObject({
    problem_id: storedText(80),
    form: ReplayForm.default('exact'),
    fault: z
      .array(FaultKind)
      .min(1)
      .optional()
      .describe('The new fault of one change; the kinds of a bounded search.'),
    at: storedText(800).optional().describe('The action, tool or service to strike.'),
  })
  .refine(({ form, fault }) => form !== 'one_change' || fault?.length === 1, {
    path: ['fault'],
    message: 'one change needs exactly one kind of fault',
  })
  .refine(({ form, fault, at }) => form === 'one_change' || form === 'bounded' || (!fault && !at), {
    path: ['form'],
    message: 'an exact replay takes no fault and no action',
  });
export type ReplayOptions = z.infer<typeof ReplayOptions>;

export const ReplayOutcome = z.enum(['exact', 'property_reproduced', 'diverged', 'incompatible']);
export type ReplayOutcome = z.infer<typeof ReplayOutcome>;

export const Difference = z.object({ step: z.int(), recorded: z.string(), replayed: z.string() });
export type Difference = z.infer<typeof Difference>;

export const ReplayResult = z.looseObject({
  problem_id: z.string(),
  form: ReplayForm,
  outcome: ReplayOutcome.nullable(),
  trial_id: z.string().nullable(),
  first_difference: Difference.nullable(),
});
export type ReplayResult = z.infer<typeof ReplayResult>;

export const Allowances = z
  .record(storedText(200), storedText(200))
  .refine((all) => Object.keys(all).length <= 20, 'at most 20')
  .describe('For a step, an outcome other than the recorded one that is also right.');
export type Allowances = z.infer<typeof Allowances>;

export const VerifyOptions = z.strictObject({ problem_id: storedText(80), allow: Allowances.default({}) });
export type VerifyOptions = z.infer<typeof VerifyOptions>;

export const VerifyOutcome = z.enum([
  'still_happens',
  'fixed_within_checked',
  'could_not_tell',
  'cannot_check',
]);
export type VerifyOutcome = z.infer<typeof VerifyOutcome>;

export const VERDICT_OF: Record<VerifyOutcome, Verdict> = {
  still_happens: 'failed',
  fixed_within_checked: 'passed',
  could_not_tell: 'could_not_tell',
  cannot_check: 'could_not_run',
};

export const OUTCOME_WORDS: Record<VerifyOutcome | ReplayOutcome, string> = {
  still_happens: 'Still happens',
  fixed_within_checked: 'Fixed within what was checked',
  could_not_tell: 'Could not tell',
  cannot_check: 'Cannot check',
  exact: 'Exact',
  property_reproduced: 'Property reproduced',
  diverged: 'Diverged',
  incompatible: 'Incompatible',
};

export const Probe = z.object({
  what: z.string(),
  result: z.enum(['held', 'broke', 'unknown', 'skipped']),
  detail: z.string(),
  trial_id: z.string().nullable(),
});
export type Probe = z.infer<typeof Probe>;

export const Verification = z.object({
  outcome: VerifyOutcome,
  reason: z.string(),
  checked: z.array(Probe).describe('Everything that was tried, in order.'),
});
export type Verification = z.infer<typeof Verification>;

export const VerifyResult = z.looseObject({
  problem_id: z.string(),
  outcome: VerifyOutcome.nullable(),
  checked: z.array(Probe),
  kept_file: z.string().optional().describe('The kept check that the problem already has.'),
});
export type VerifyResult = z.infer<typeof VerifyResult>;

export const RegressionOptions = z.strictObject({
  stored: z
    .boolean()
    .default(false)
    .describe('Also run the checks stored with the project that have no file.'),
  baseline: z
    .strictObject({ snapshot_id: storedText(80) })
    .optional()
    .describe('Other code on which the same checks are tried, to see what was fixed or broken since.'),
});
export type RegressionOptions = z.infer<typeof RegressionOptions>;

/** What a kept check is about, where it is about one action. */
export const KeptSubject = z.object({
  service: z.string().nullable().default(null),
  action: z.string().nullable().default(null),
});

export const KeptCheckResult = Verification.extend({
  file: z.string(),
  title: z.string(),
  ...KeptSubject.shape,
  baseline_outcome: VerifyOutcome.optional(),
  change: Change.optional(),
});
export type KeptCheckResult = z.infer<typeof KeptCheckResult>;

export const RegressionResult = z.looseObject({ kept_checks: z.array(KeptCheckResult) });
export type RegressionResult = z.infer<typeof RegressionResult>;

export const KeptCheck = z
  .object({
    id: z.string(),
    project_id: z.string(),
    problem_id: z.string(),
    title: z.string(),
    file: z.string().describe("Where it belongs, from the project's folder."),
    content: z.string(),
    created_at: Timestamp,
  })
  .meta({ id: 'KeptCheck' });
export type KeptCheck = z.infer<typeof KeptCheck>;

export const FollowUps = z.object({
  /** For each way to follow a problem up, why it is not possible. Null where it is. */
  obstacles: z.record(z.enum([...ReplayForm.options, 'verify', 'keep']), z.string().nullable()),
  latest_snapshot_id: z.string().nullable(),
  kept: KeptCheck.nullable(),
  brief: z.string().describe('The cause, the steps and the commands, for a coding agent.'),
});
export type FollowUps = z.infer<typeof FollowUps>;

export const replayRoutes = {
  getFollowUps: defineRoute({
    method: 'GET',
    path: '/v1/problems/{id}/follow-ups',
    summary: 'Whether a problem can be replayed, verified and kept, and a brief for fixing it',
    access: { who: 'company', scope: 'runs:read' },
    answer: FollowUps,
  }),
  keepProblem: defineRoute({
    method: 'PUT',
    path: '/v1/problems/{id}/kept-check',
    summary: 'Keep a problem as a check that later versions must pass',
    access: { who: 'company', scope: 'runs:write' },
    body: z.strictObject({ allow: Allowances.default({}) }),
    answer: KeptCheck,
    errors: ['CANNOT_RUN', 'TOO_LARGE'],
  }),
  listKeptChecks: defineRoute({
    method: 'GET',
    path: '/v1/projects/{id}/kept-checks',
    summary: "A project's kept checks, newest first",
    access: { who: 'company', scope: 'runs:read' },
    query: PageQuery,
    answer: pageOf(KeptCheck),
  }),
  deleteKeptCheck: defineRoute({
    method: 'DELETE',
    path: '/v1/kept-checks/{id}',
    summary: 'Forget a stored kept check. Its file, if committed, goes on running.',
    access: { who: 'company', scope: 'runs:write' },
    status: 204,
  }),
};

import { z } from 'zod';
import { storedText, Timestamp } from './fields.ts';
import { pageOf, PageQuery } from './paging.ts';
import { defineRoute } from './route.ts';

export const MAX_TRIALS_PER_RUN = 10_000;
export const MAX_OPEN_RUNS_PER_COMPANY = 100;
export const MAX_RUN_HOURS = 12;
export const MAX_WAIT_FOR_PERSON_DAYS = 30;
export const MAX_PROGRESS_WAIT_MS = 25_000;
/** Of a run's plan, its result, a trial's spec or one value of side work, as JSON. */
export const MAX_STORED_CHARACTERS = 32_000_000;
const MAX_REPLY_LENGTH = 20_000;

export const RunState = z
  .enum(['queued', 'running', 'waiting', 'completed', 'cancelled', 'failed'])
  .describe(
    '`waiting` is for a person. `failed` means that the run itself broke off, not that a rule broke.',
  );
export type RunState = z.infer<typeof RunState>;

export function hasEnded(state: RunState): boolean {
  return state === 'completed' || state === 'cancelled' || state === 'failed';
}

/** From the least to the most pressing: of several verdicts, the later one stands. */
export const VERDICTS = ['passed', 'could_not_tell', 'could_not_run', 'failed'] as const;
export const Verdict = z.enum(VERDICTS);
export type Verdict = z.infer<typeof Verdict>;

export function worstVerdict(verdicts: readonly Verdict[]): Verdict {
  return VERDICTS.findLast((verdict) => verdicts.includes(verdict)) ?? 'passed';
}

/** What a run asks of a person. */
export const RunQuestion = z.object({
  key: z.string(),
  text: z.string(),
  type: z.enum(['text', 'number', 'boolean']),
  choices: z.array(z.string()).optional(),
});
export type RunQuestion = z.infer<typeof RunQuestion>;

export const Reply = z.union([storedText(MAX_REPLY_LENGTH, 0), z.number(), z.boolean()]);
export type Reply = z.infer<typeof Reply>;

const runFields = {
  id: z.string(),
  kind: z.string(),
  title: z.string(),
  state: RunState,
  verdict: Verdict.nullable().describe('Null until the run ends.'),
  summary: z.string().describe('What the run is doing, or how it came out.'),
  project_id: z.string(),
  project_name: z.string(),
  snapshot_id: z.string(),
  trials_planned: z.int().describe('Trials asked for so far. It can grow while the run goes on.'),
  trials_run: z.int(),
  credits_charged: z.int(),
  max_credits: z.int(),
  cut_short: z.boolean().describe('The budget ran out before every trial was tried.'),
  questions: z.array(RunQuestion).describe('Those that wait for a reply.'),
  revision: z.int().describe('Grows with every change.'),
  started_by: z.string(),
  url: z.string().describe("The run's page."),
  created_at: Timestamp,
  ended_at: Timestamp.nullable(),
};

/** What every run has, whatever its kind. */
export const RunOutline = z.object(runFields).meta({ id: 'RunOutline' });
export type RunOutline = z.infer<typeof RunOutline>;

export const Run = z
  .looseObject({ ...runFields, options: z.record(z.string(), z.unknown()) })
  .meta({ id: 'Run', description: "The fields of the kind's result stand beside these." });
export type Run = z.infer<typeof Run>;

export const MaxCredits = z.int().min(0).max(1_000_000_000);

export const NewRun = z.strictObject({
  kind: storedText(40),
  snapshot_id: storedText(80).optional().describe('Left out only by kinds that use a recorded snapshot.'),
  options: z.record(z.string(), z.unknown()).default({}).describe("The kind's own request."),
  max_credits: MaxCredits.optional().describe('The run is cut short when it has spent this many.'),
});
export type NewRun = z.infer<typeof NewRun>;

export const Quote = z
  .object({
    title: z.string(),
    max_trials: z.int(),
    credits_per_trial: z.int(),
    max_credits: z.int().describe('What would be held. Only executed trials are charged.'),
    notes: z.array(z.string()).describe('What would be done, for a person to read.'),
    details: z.unknown().optional().describe("The kind's own account of it."),
  })
  .meta({ id: 'Quote' });
export type Quote = z.infer<typeof Quote>;

export const ListedRun = RunOutline.extend({
  problem_count: z.int(),
  outcome: z.string().nullish().describe('That of a replay: null until it has one.'),
}).meta({ id: 'ListedRun' });
export type ListedRun = z.infer<typeof ListedRun>;

export const RunQuery = PageQuery.extend({
  project_id: storedText(80).optional(),
  problem_id: storedText(80).optional().describe('Only the replays and verifications of this problem.'),
  kind: storedText(40).optional(),
  state: RunState.optional(),
});
export type RunQuery = z.infer<typeof RunQuery>;

export const RunnerStatus = z.object({
  can_run: z.boolean(),
  runners: z.int().describe('Runners that could take a trial of this company now.'),
  lanes: z.int(),
  reason: z.string().nullable().describe('Why runs are refused.'),
});
export type RunnerStatus = z.infer<typeof RunnerStatus>;

export const runRoutes = {
  startRun: defineRoute({
    method: 'POST',
    path: '/v1/runs',
    summary: 'Hold credits and start a run',
    access: { who: 'company', scope: 'runs:write' },
    body: NewRun,
    status: 201,
    answer: Run,
    errors: ['NOT_FOUND', 'CANNOT_RUN', 'OUT_OF_CREDITS', 'CREDIT_DEBT', 'KEY_LIMIT_REACHED'],
    idempotency: 'stored',
  }),
  quoteRun: defineRoute({
    method: 'POST',
    path: '/v1/run-quotes',
    summary: 'What a run would do and cost, free of charge',
    access: { who: 'company', scope: 'runs:write' },
    body: NewRun,
    answer: Quote,
    errors: ['NOT_FOUND', 'CANNOT_RUN'],
  }),
  listRuns: defineRoute({
    method: 'GET',
    path: '/v1/runs',
    summary: 'Runs, newest first',
    access: { who: 'company', scope: 'runs:read' },
    query: RunQuery,
    answer: pageOf(ListedRun),
  }),
  getRun: defineRoute({
    method: 'GET',
    path: '/v1/runs/{id}',
    summary: 'A run, with its result so far',
    access: { who: 'company', scope: 'runs:read' },
    answer: Run,
  }),
  followRun: defineRoute({
    method: 'GET',
    path: '/v1/runs/{id}/progress',
    summary: 'Wait for a run to change',
    description: 'Answers once the revision is past `after`, the run has ended, or `wait_ms` is over.',
    access: { who: 'company', scope: 'runs:read' },
    query: z.strictObject({
      after: z.coerce.number().int().min(0).default(0),
      wait_ms: z.coerce.number().int().min(0).max(MAX_PROGRESS_WAIT_MS).default(MAX_PROGRESS_WAIT_MS),
    }),
    answer: RunOutline,
  }),
  cancelRun: defineRoute({
    method: 'POST',
    path: '/v1/runs/{id}/cancel',
    summary: 'Stop a run, keeping the trials that have finished',
    access: { who: 'company', scope: 'runs:write' },
    answer: RunOutline,
  }),
  replyToRun: defineRoute({
    method: 'POST',
    path: '/v1/runs/{id}/replies',
    summary: "Reply to a run's question",
    access: { who: 'company', scope: 'runs:write' },
    body: z.strictObject({ key: storedText(500), reply: Reply }),
    answer: RunOutline,
    errors: ['CONFLICT', 'OUT_OF_CREDITS', 'CREDIT_DEBT', 'KEY_LIMIT_REACHED'],
    idempotency: 'stored',
  }),
  getRunnerStatus: defineRoute({
    method: 'GET',
    path: '/v1/runner-status',
    summary: "Whether a runner can take the company's trials",
    access: { who: 'company', scope: 'runs:read' },
    answer: RunnerStatus,
  }),
};

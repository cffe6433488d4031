import { z } from 'zod';
import { Discovery } from './discovery.ts';
import { storedText } from './fields.ts';
import { ProblemOutline } from './problems.ts';
import { defineRoute } from './route.ts';
import { MaxCredits, Quote, type RunOutline } from './runs.ts';

/** The options of a run of the kind `check`. Each mode reads, strictly, what stands beside `mode`. */
export const CheckOptions = z.looseObject({ mode: storedText(40).default('agent') });
export type CheckOptions = z.infer<typeof CheckOptions>;

export const MapCell = z.looseObject({
  service: z.string(),
  action: z.string(),
  fault: z.string(),
  state: z.enum(['held', 'broke', 'unknown', 'untried']),
});
export type MapCell = z.infer<typeof MapCell>;

/** What a check adds to its run. Modes add more. */
export const CheckResult = z.looseObject({
  mode: z.string(),
  problems: z.array(ProblemOutline),
  map: z.array(MapCell),
});
export type CheckResult = z.infer<typeof CheckResult>;

export const MAX_FAILED_TESTS_KEPT = 50;

/** The evidence of a problem that the mode `tests` found. */
export const FailedTestEvidence = z.object({
  command: z.string(),
  test: z.string().nullable(),
  output: z.string(),
});
export type FailedTestEvidence = z.infer<typeof FailedTestEvidence>;

export const CheckOffer = z.object({
  mode: z.string(),
  title: z.string(),
  description: z.string(),
  reason: z.string().nullable().describe('Why it cannot run, and what to do. Null if it can.'),
  max_credits: z.int().nullable(),
});
export type CheckOffer = z.infer<typeof CheckOffer>;

export const checkRunRoutes = {
  listCheckOffers: defineRoute({
    method: 'GET',
    path: '/v1/snapshots/{id}/checks',
    summary: 'For each kind of check, whether it can run on a snapshot',
    access: { who: 'company', scope: 'runs:read' },
    answer: z.object({ data: z.array(CheckOffer), next_cursor: z.null() }),
    errors: ['CANNOT_RUN'],
  }),
  quoteCheck: defineRoute({
    method: 'POST',
    path: '/v1/check-quotes',
    summary: 'The price of a check, from what was found in a folder that was not uploaded',
    access: { who: 'company', scope: 'runs:write' },
    body: z.strictObject({ found: Discovery, options: CheckOptions, max_credits: MaxCredits.optional() }),
    answer: Quote,
    errors: ['CANNOT_RUN'],
  }),
};

/** A run passes when only suggested rules broke. It should still not look clean. */
export function showsPossibleProblem(run: RunOutline): boolean {
  const hasListed = 'problems' in run && Array.isArray(run.problems) && run.problems.length > 0;
  const hasCounted = 'problem_count' in run && Number(run.problem_count) > 0;
  const hasReplayed = 'outcome' in run && (run.outcome === 'exact' || run.outcome === 'property_reproduced');
  return run.verdict === 'passed' && (hasListed || hasCounted || hasReplayed);
}

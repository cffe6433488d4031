import { z } from 'zod';
import { ActionResult } from './action-rules.ts';
import { ApiRule, Coverage, RequestOutcome, Sequence } from './api-sequences.ts';
import { CheckResult } from './check-runs.ts';
import { storedText } from './fields.ts';

export const DEFAULT_SEARCH_SECONDS = 180;
const MAX_SEARCH_SECONDS = 720;
/** Each is shown in a trial of its own. */
export const MAX_API_FINDINGS = 20;

export const ApiCheckOptions = z.strictObject({
  at: storedText(500).optional().describe('Try only this operation.'),
  seconds: z.int().min(1).max(MAX_SEARCH_SECONDS).default(DEFAULT_SEARCH_SECONDS),
  seed: z.int().min(0).max(1_000_000_000).default(1).describe('Another seed draws other values.'),
  ci: z.boolean().default(false).describe('Judge only the declared rules and those enforced in CI.'),
});
export type ApiCheckOptions = z.infer<typeof ApiCheckOptions>;

export const ApiCheckResult = CheckResult.extend({
  operations: z.array(Coverage).default([]),
  rules: z
    .array(z.object({ id: z.string(), wanted: z.string(), result: ActionResult, seen: z.string() }))
    .default([]),
  sequences: z.int().default(0),
  requests: z.int().default(0),
});
export type ApiCheckResult = z.infer<typeof ApiCheckResult>;

/** All that it takes to try a problem on any version of the app. A kept check holds one. */
export const ApiCase = z.strictObject({
  rule: ApiRule,
  operation: z.string().nullable(),
  /** The way in which the rule broke. */
  kind: z.string(),
  /** The field that the failing request varied. Other values of it are tried too. */
  field: z.string().nullable(),
  sequence: Sequence,
  /** How the ordinary requests came out. Refusing them is no fix. */
  outcomes: z.record(z.string(), RequestOutcome),
  /** Whether the app accepted any request of the operation. */
  worked: z.boolean(),
});
export type ApiCase = z.infer<typeof ApiCase>;

export const ApiEvidence = z.object({
  case: ApiCase,
  curl: z.string(),
  /** The end of what the app wrote meanwhile. */
  log: z.string(),
});
export type ApiEvidence = z.infer<typeof ApiEvidence>;

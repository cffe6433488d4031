import { z } from 'zod';
import { storedText } from './fields.ts';
import { defineRoute } from './route.ts';
import { BlobHash, Manifest, MAX_PACK_BLOBS } from './snapshots.ts';
import { TrialSpec } from './trial.ts';

export const LEASE_MS = 30_000;
export const HEARTBEAT_MS = 3000;
export const MAX_LEASE_WAIT_MS = 20_000;
/** A trial that this many runners have lost is given up, free of charge. */
export const MAX_LEASES_PER_TRIAL = 3;
export const MAX_RESULT_BYTES = 16 * 1024 * 1024;
/** As base64, this fills the 5 MB that a JSON body may have. */
export const MAX_BROKERED_BODY_BYTES = 3_750_000;

/** On a brokered answer: the status and headers of the upstream, as base64 of `UpstreamHead` in JSON. */
export const UPSTREAM_HEAD_HEADER = 'rulehold-upstream';
export const UpstreamHead = z.object({ status: z.int(), headers: z.record(z.string(), z.string()) });
export type UpstreamHead = z.infer<typeof UpstreamHead>;

export const RunnerReport = z.strictObject({
  id: storedText(100).describe('New for each start of the process.'),
  lanes: z.int().min(0).max(1024),
  sandbox_fault: storedText(2000).nullable().describe('Why no trial can run here; such a runner gets none.'),
  company_id: storedText(80).optional().describe('The runner serves this company alone.'),
});
export type RunnerReport = z.infer<typeof RunnerReport>;

export const Lease = z.object({
  trial_id: z.string(),
  number: z.int().describe('Counts the times that the trial was leased.'),
  token: z.string().describe('Good for this lease of this trial alone.'),
  company_id: z.string(),
  snapshot_digest: z.string().describe('Equal for equal files and links.'),
  snapshot_dir: z.string(),
  spec: TrialSpec,
});
export type Lease = z.infer<typeof Lease>;

export const BrokeredCall = z.strictObject({
  target: z.enum(['model', 'service']).describe("The company's model connection, or an allowed host."),
  method: z.string().regex(/^[A-Z]{3,10}$/),
  url: z.url({ protocol: /^https?$/ }).max(8000),
  headers: z.record(z.string(), z.string()),
  body_base64: z.base64(),
});
export type BrokeredCall = z.infer<typeof BrokeredCall>;

const LEASE_HOLDER = { who: 'bearer-of', proof: "the lease's token" } as const;

/** Tokens travel as `Authorization: Bearer`. A lease that is over is refused with CONFLICT: drop the trial. */
export const runnerRoutes = {
  leaseTrial: defineRoute({
    method: 'POST',
    path: '/internal/leases',
    summary: 'Wait for a trial, and say that this runner is alive',
    access: { who: 'bearer-of', proof: 'the runner token' },
    internal: true,
    body: z.strictObject({ runner: RunnerReport, wait_ms: z.int().min(0).max(MAX_LEASE_WAIT_MS) }),
    answer: z.object({ lease: Lease.nullable() }),
  }),
  extendLease: defineRoute({
    method: 'POST',
    path: '/internal/trials/{id}/heartbeat',
    summary: 'Keep a lease',
    access: LEASE_HOLDER,
    internal: true,
    status: 204,
    errors: ['CONFLICT'],
  }),
  getTrialManifest: defineRoute({
    method: 'GET',
    path: '/internal/trials/{id}/manifest',
    summary: "The names of the trial's files",
    access: LEASE_HOLDER,
    internal: true,
    answer: Manifest,
    errors: ['CONFLICT'],
  }),
  getTrialBlobs: defineRoute({
    method: 'POST',
    path: '/internal/trials/{id}/blobs',
    summary: "A pack of the trial's files, in the order asked",
    access: LEASE_HOLDER,
    internal: true,
    body: z.strictObject({ hashes: z.array(BlobHash).max(MAX_PACK_BLOBS) }),
    produces: 'application/octet-stream',
    errors: ['CONFLICT'],
  }),
  finishTrial: defineRoute({
    method: 'PUT',
    path: '/internal/trials/{id}/result',
    summary: 'Store a result and settle its credit',
    description: 'The body is a TrialResult in JSON, sent as bytes. Sending it again changes nothing.',
    access: LEASE_HOLDER,
    internal: true,
    rawBodyBytes: MAX_RESULT_BYTES,
    status: 204,
    errors: ['CONFLICT', 'INVALID_REQUEST'],
  }),
  returnLease: defineRoute({
    method: 'POST',
    path: '/internal/trials/{id}/return',
    summary: 'Give a trial back, after a fault of the runner or as it shuts down',
    access: LEASE_HOLDER,
    internal: true,
    body: z.strictObject({ reason: storedText(2000) }),
    status: 204,
    errors: ['CONFLICT'],
  }),
  brokerCall: defineRoute({
    method: 'POST',
    path: '/internal/trials/{id}/calls',
    summary: "Make a real call with the company's secrets",
    description:
      "The answer is 200 and streams the upstream's body. Any other status is the broker's refusal.",
    access: LEASE_HOLDER,
    internal: true,
    body: BrokeredCall,
    produces: 'application/octet-stream',
    errors: ['CONFLICT', 'FORBIDDEN', 'JUDGE_NOT_CONFIGURED', 'UPSTREAM_FAILED'],
  }),
};

import { groupForPacks, unpackBlobs } from '@rulehold/contracts/blob-pack';
import { messageOf } from '@rulehold/contracts/json';
import {
  type BrokeredCall,
  HEARTBEAT_MS,
  type Lease,
  LEASE_MS,
  MAX_BROKERED_BODY_BYTES,
  MAX_RESULT_BYTES,
  runnerRoutes,
  UPSTREAM_HEAD_HEADER,
  UpstreamHead,
} from '@rulehold/contracts/runner-api';
import { Manifest, type SnapshotFile } from '@rulehold/contracts/snapshots';
import type { TrialResult } from '@rulehold/contracts/trial';
import type { GatewayRequest } from '@rulehold/gateway';
import { log } from '@rulehold/telemetry';
import { type Api, ApiRefusal } from './api.ts';
import type { ForwardedReply } from './driver.ts';
import { executeTrial, type Workplace } from './execute-trial.ts';

const RETURN_TIMEOUT_MS = 3000;
const MAX_REASON_CHARACTERS = 1000;
/** The API's word for a lease that is over, and for a token that it no longer knows. */
const LEASE_IS_OVER = new Set([401, 404, 409]);

/** One trial, from its lease to its stored result. */
export class LeasedTrial {
  readonly #api: Api;
  readonly #lease: Lease;
  readonly #lost = new AbortController();
  readonly #call: { params: { id: string }; signal: AbortSignal };

  constructor(api: Api, lease: Lease, stopping: AbortSignal) {
    this.#api = api.withToken(lease.token);
    this.#lease = lease;
    this.#call = { params: { id: lease.trial_id }, signal: AbortSignal.any([stopping, this.#lost.signal]) };
  }

  /** Never throws: after a fault of ours the trial goes back to the queue, free of charge. */
  async serve(workplace: Workplace): Promise<void> {
    const {
      trial_id,
      company_id: companyId,
      snapshot_digest: digest,
      snapshot_dir: packageDir,
      spec,
    } = this.#lease;
    const heartbeat = setInterval(() => void this.#beat(), HEARTBEAT_MS);
    try {
      const result = await executeTrial(workplace, {
        companyId,
        packageDir,
        spec,
        snapshot: { digest, manifest: () => this.#manifest(), contents: (files) => this.#contents(files) },
        forward: (request, target) => this.#forward(request, target),
        signal: this.#call.signal,
      });
      await this.#api.callPatiently(runnerRoutes.finishTrial, { ...this.#call, body: encode(result) });
      const { setup_ms, duration_ms, limit } = result;
      log.info(
        { trial_id, setup_ms, duration_ms, limit, failed_at: result.setup_failure?.stage },
        'trial finished',
      );
    } catch (error) {
      if (this.#lost.signal.aborted) log.info({ trial_id }, 'trial dropped: its lease is over');
      else await this.#giveBack(error);
    } finally {
      clearInterval(heartbeat);
    }
  }

  async #beat(): Promise<void> {
    try {
      await this.#api.call(runnerRoutes.extendLease, {
        ...this.#call,
        signal: AbortSignal.timeout(LEASE_MS),
      });
    } catch (error) {
      // If the API is only away, the trial goes on: the lease may well outlast that.
      if (error instanceof ApiRefusal && LEASE_IS_OVER.has(error.status)) this.#lost.abort();
    }
  }

  async #giveBack(error: unknown): Promise<void> {
    const { trial_id } = this.#lease;
    const reason = this.#call.signal.aborted ? 'The runner was stopped.' : messageOf(error);
    log.warn({ trial_id, err: error }, 'trial given back');
    const body = {
      reason: reason.slice(0, MAX_REASON_CHARACTERS).toWellFormed().replaceAll('\0', '') || 'Unknown.',
    };
    await this.#api
      .call(runnerRoutes.returnLease, { ...this.#call, body, signal: AbortSignal.timeout(RETURN_TIMEOUT_MS) })
      .catch((failure: unknown) => log.warn({ trial_id, err: failure }, 'the lease is left to run out'));
  }

  async #manifest(): Promise<Manifest> {
    const bytes = await this.#api.callPatiently(runnerRoutes.getTrialManifest, this.#call);
    return Manifest.parse(JSON.parse(Buffer.from(bytes).toString()));
  }

  async *#contents(files: SnapshotFile[]): AsyncIterable<[SnapshotFile, Uint8Array]> {
    for (const group of groupForPacks(files)) {
      const body = { hashes: group.map(({ hash }) => hash) };
      const blobs = unpackBlobs(
        await this.#api.callPatiently(runnerRoutes.getTrialBlobs, { ...this.#call, body }),
      );
      for (const [index, file] of group.entries()) {
        const blob = blobs[index];
        if (blob?.length !== file.size)
          throw new Error(`The API did not send the whole of blob ${file.hash}.`);
        yield [file, blob];
      }
    }
  }

  async #forward(
    { method, url, headers, body }: GatewayRequest,
    target: BrokeredCall['target'],
  ): Promise<ForwardedReply> {
    try {
      if (body.length > MAX_BROKERED_BODY_BYTES) {
        const most = MAX_BROKERED_BODY_BYTES.toLocaleString('en');
        throw new ApiRefusal(413, `The body of a real call may have ${most} bytes. Send less at a time.`);
      }
      const call: BrokeredCall = { target, method, url, headers, body_base64: body.toString('base64') };
      const response = await this.#api.call(runnerRoutes.brokerCall, { ...this.#call, body: call });
      const head = Buffer.from(response.headers.get(UPSTREAM_HEAD_HEADER) ?? '', 'base64').toString();
      return { ...UpstreamHead.parse(JSON.parse(head)), body: response.body ?? new Blob([]).stream() };
    } catch (error) {
      if (!(error instanceof ApiRefusal)) throw error;
      // The shape in which most SDKs look for a message.
      const answer = new Blob([
        JSON.stringify({ error: { type: 'rulehold_refusal', message: error.message } }),
      ]);
      const json = { 'content-type': 'application/json' };
      return { status: error.status, headers: json, body: answer.stream(), refusal: error.message };
    }
  }
}

/** Control characters weigh six bytes each in JSON, so output within its limit can still be too heavy to store. */
function encode(result: TrialResult): Uint8Array {
  const whole = Buffer.from(JSON.stringify(result));
  if (whole.length <= MAX_RESULT_BYTES) return whole;
  const recording = { ...result.recording, complete: false };
  return Buffer.from(
    JSON.stringify({ ...result, limit: 'output', recording, output: null } satisfies TrialResult),
  );
}

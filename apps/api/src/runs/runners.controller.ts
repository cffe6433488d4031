import { Controller, Inject } from '@nestjs/common';
import { packBlobs } from '@rulehold/contracts/blob-pack';
import { parseJson } from '@rulehold/contracts/json';
import { parseRequest } from '@rulehold/contracts/parse-request';
import { type Lease, runnerRoutes as routes } from '@rulehold/contracts/runner-api';
import type { Manifest } from '@rulehold/contracts/snapshots';
import { TrialResult } from '@rulehold/contracts/trial';
import { Snapshots } from '@rulehold/projects';
import { type LeasedTrial, Leases, RunnerToken } from '@rulehold/runs';
import type { FastifyRequest } from 'fastify';
import { Draining } from '../http/draining.ts';
import { Call, type CallTo, Serves } from '../http/serves.ts';
import { bearerToken } from '../http/bearer-token.ts';
import { whileCallerWaits } from '../http/while-caller-waits.ts';

@Controller()
export class RunnersController {
  constructor(
    @Inject(RunnerToken) private readonly runnerToken: RunnerToken,
    @Inject(Leases) private readonly leases: Leases,
    @Inject(Snapshots) private readonly snapshots: Snapshots,
    @Inject(Draining) private readonly draining: Draining,
  ) {}

  @Serves(routes.leaseTrial)
  async lease(
    @Call() { request, body, reply }: CallTo<typeof routes.leaseTrial>,
  ): Promise<{ lease: Lease | null }> {
    this.runnerToken.check(bearerToken(request));
    const signal = AbortSignal.any([whileCallerWaits(reply), this.draining.signal]);
    return { lease: await this.leases.grant(body.runner, body.wait_ms, signal) };
  }

  @Serves(routes.extendLease)
  async extend(@Call() call: CallTo<typeof routes.extendLease>): Promise<void> {
    await this.leases.extend(await this.trialOf(call));
  }

  @Serves(routes.getTrialManifest)
  async manifest(@Call() call: CallTo<typeof routes.getTrialManifest>): Promise<Manifest> {
    const { companyId, snapshotId } = await this.trialOf(call);
    const { dir, files, links } = await this.snapshots.get(companyId, snapshotId);
    return { dir, files, links };
  }

  @Serves(routes.getTrialBlobs)
  async blobs(@Call() call: CallTo<typeof routes.getTrialBlobs>): Promise<Buffer> {
    const { companyId, snapshotId } = await this.trialOf(call);
    const contents = await this.snapshots.contents(companyId, snapshotId, call.body.hashes);
    void call.reply.type(routes.getTrialBlobs.produces);
    return Buffer.from(packBlobs(contents).buffer);
  }

  @Serves(routes.finishTrial)
  async finish(@Call() call: CallTo<typeof routes.finishTrial>): Promise<void> {
    const trial = await this.trialOf(call, ['leased', 'finished']);
    await this.leases.finish(trial, parseRequest(TrialResult, parseJson(call.body.toString())));
  }

  @Serves(routes.returnLease)
  async giveBack(@Call() call: CallTo<typeof routes.returnLease>): Promise<void> {
    await this.leases.takeBack(await this.trialOf(call), call.body.reason);
  }

  private trialOf(
    call: { params: { id: string }; request: FastifyRequest },
    states?: string[],
  ): Promise<LeasedTrial> {
    return this.leases.holderOf(call.params.id, bearerToken(call.request), states);
  }
}

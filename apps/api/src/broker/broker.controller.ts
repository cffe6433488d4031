import { Readable } from 'node:stream';
import { Controller, Inject } from '@nestjs/common';
import { AllowedHosts, Broker } from '@rulehold/broker';
import { type AllowedHost, brokerRoutes as routes } from '@rulehold/contracts/broker';
import type { Page } from '@rulehold/contracts/paging';
import { runnerRoutes, UPSTREAM_HEAD_HEADER } from '@rulehold/contracts/runner-api';
import { Leases } from '@rulehold/runs';
import { Call, type CallTo, Serves } from '../http/serves.ts';
import { bearerToken } from '../http/bearer-token.ts';
import { whileCallerWaits } from '../http/while-caller-waits.ts';

@Controller()
export class BrokerController {
  constructor(
    @Inject(AllowedHosts) private readonly hosts: AllowedHosts,
    @Inject(Broker) private readonly broker: Broker,
    @Inject(Leases) private readonly leases: Leases,
  ) {}

  @Serves(runnerRoutes.brokerCall)
  async call(
    @Call() { params, body, request, reply }: CallTo<typeof runnerRoutes.brokerCall>,
  ): Promise<Readable> {
    const trial = await this.leases.holderOf(params.id, bearerToken(request));
    const answer = await this.broker.call(trial, body, whileCallerWaits(reply));
    void reply
      .type(runnerRoutes.brokerCall.produces)
      .header(UPSTREAM_HEAD_HEADER, Buffer.from(JSON.stringify(answer.head)).toString('base64'));
    return Readable.from(answer.body, { objectMode: false });
  }

  @Serves(routes.listAllowedHosts)
  async list(@Call() { caller }: CallTo<typeof routes.listAllowedHosts>): Promise<Page<AllowedHost>> {
    return { data: await this.hosts.list(caller.companyId), next_cursor: null };
  }

  @Serves(routes.allowHost)
  allow(@Call() { caller, params, body }: CallTo<typeof routes.allowHost>): Promise<AllowedHost> {
    return this.hosts.allow(caller, params.host, body);
  }

  @Serves(routes.disallowHost)
  disallow(@Call() { caller, params }: CallTo<typeof routes.disallowHost>): Promise<void> {
    return this.hosts.disallow(caller, params.host);
  }
}

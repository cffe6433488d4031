import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { GUARD_KEY_HEADER, MAX_GUARDED_BODY_BYTES } from '@rulehold/contracts/guard';
import { Refusal } from '@rulehold/contracts/refusal';
import { GuardProxy, LiveRoutes, PROXY_PATH } from '@rulehold/guard';
import { RateLimiter } from '@rulehold/queue';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { Authentication } from '../http/authentication.ts';
import { rateLimitsOf } from '../http/rate-limits.ts';
import { readBody } from '../http/read-body.ts';
import { refusalFor, sendRefusal } from '../http/refusals.ts';

/** Some SDKs, Stripe's among them, take any answer with no `error` member for a success, whatever its status. */
function forToolClients(thrown: unknown): Refusal {
  const { code, message, retryable, retryAfterSeconds, members, cause } = refusalFor(thrown);
  const error = { type: 'rulehold_guard', code, message };
  return new Refusal(code, message, { retryable, retryAfterSeconds, cause, members: { ...members, error } });
}

/** The proxy takes any method, path and body, so it is no route of the contract and stands beside Nest's. */
@Injectable()
export class ProxyMount implements OnModuleInit {
  constructor(
    @Inject(HttpAdapterHost) private readonly host: HttpAdapterHost,
    @Inject(Authentication) private readonly authentication: Authentication,
    @Inject(RateLimiter) private readonly limiter: RateLimiter,
    @Inject(LiveRoutes) private readonly routes: LiveRoutes,
    @Inject(GuardProxy) private readonly proxy: GuardProxy,
  ) {}

  onModuleInit(): void {
    this.host.httpAdapter.getInstance<FastifyInstance>().all(`${PROXY_PATH}/*`, (request, reply) => {
      this.pass(request, reply).catch((error: unknown) => sendRefusal(forToolClients(error), request, reply));
    });
  }

  private async pass({ raw, url, method, headers }: FastifyRequest, reply: FastifyReply): Promise<void> {
    const [, id = '', rest = ''] = /^\/[^/]*\/([^/?]*)(.*)$/.exec(url) ?? [];
    const key = headers[GUARD_KEY_HEADER];
    if (typeof key !== 'string') {
      throw new Refusal(
        'INVALID_KEY',
        'Send your Rulehold API key in the Rulehold-Key header. Authorization goes to the upstream.',
      );
    }
    const [holder, head] = await Promise.all([
      this.authentication.holderOf(key, 'guard:call'),
      this.routes.headOf(id),
    ]);
    const [route, body] = await Promise.all([
      this.routes.open(holder.companyId, id, head),
      readBody(raw, MAX_GUARDED_BODY_BYTES),
      // Counted apart from the company's other requests, so that a flood of critiques cannot stop its live calls.
      this.limiter.take(...rateLimitsOf(holder, `guard:${holder.companyId}`, 'Through Guard, this company')),
    ]);
    await this.proxy.pass(
      route,
      { method, path: rest.startsWith('/') ? rest : `/${rest}`, headers, body },
      reply.raw,
    );
  }
}

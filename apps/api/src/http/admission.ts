import { Inject, Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { parseRequest } from '@rulehold/contracts/parse-request';
import { notFound, Refusal } from '@rulehold/contracts/refusal';
import type { Route } from '@rulehold/contracts/route';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Authentication } from './authentication.ts';
import { LargeBodies } from './large-bodies.ts';
import { readBody, readJson, type OnLarge } from './read-body.ts';

function idempotencyKeyOf(request: FastifyRequest, route: Route): string | null {
  const key = request.headers['idempotency-key'];
  if (!route.idempotency || key === undefined) return null;
  if (typeof key === 'string' && /^[ -~]{1,255}$/.test(key)) return key;
  throw new Refusal('INVALID_REQUEST', 'Idempotency-Key: it must be 1 to 255 printable ASCII characters.');
}

function paramsOf(request: FastifyRequest): Record<string, string> {
  const params = request.params as Record<string, string>;
  // Postgres refuses NUL, and no id holds one.
  const broken = Object.entries(params).find(([, value]) => value.includes('\0'));
  if (broken) throw notFound(broken[0], broken[1]);
  return params;
}

async function bodyOf({ raw }: FastifyRequest, route: Route, onLarge: OnLarge): Promise<unknown> {
  if (route.rawBodyBytes !== undefined) return readBody(raw, route.rawBodyBytes);
  return route.body && parseRequest(route.body, await readJson(raw, onLarge));
}

/** Stands before every handler: who calls, whether they may, and whether the request fits the contract. */
@Injectable()
export class Admission implements CanActivate {
  private readonly largeBodies = new LargeBodies();

  constructor(@Inject(Authentication) private readonly authentication: Authentication) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const http = context.switchToHttp();
    const request = http.getRequest<FastifyRequest>();
    const reply = http.getResponse<FastifyReply>();
    const { route } = request.routeOptions.config;
    if (!route) throw new Error('A handler must name its route with @Serves.');

    const caller = await this.authentication.callerOf(request, route.access);
    const body = await bodyOf(request, route, (refuse) => {
      if (caller && 'companyId' in caller)
        this.largeBodies.takeTurn(caller.companyId, request.raw, reply.raw, refuse);
    });
    request.call = {
      caller,
      params: paramsOf(request),
      query: route.query && parseRequest(route.query, request.query, 'query'),
      body,
      idempotencyKey: idempotencyKeyOf(request, route),
      request,
      reply,
    };
    return true;
  }
}

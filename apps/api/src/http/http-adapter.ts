import { randomUUID } from 'node:crypto';
import type { Duplex } from 'node:stream';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { wholeNumber, type Settings } from '@rulehold/settings';
import { z } from 'zod';
import { observeRequests } from './observe-requests.ts';
import { sendRefusal } from './refusals.ts';
import { refuseMalformed } from './refuse-malformed.ts';

// Longer than load balancers keep an idle connection, so that they close it first.
const KEEP_ALIVE_MS = 75_000;
const RECEIVE_LIMIT_MS = 300_000;

const Variables = z.object({ RULEHOLD_TRUSTED_PROXIES: wholeNumber(0, 0, 10) });

const newRequestId = (): string => `req_${randomUUID().replaceAll('-', '')}`;

export function httpAdapter(settings: Settings): FastifyAdapter {
  const proxies = settings.read(Variables).RULEHOLD_TRUSTED_PROXIES;
  const adapter = new FastifyAdapter({
    genReqId: newRequestId,
    keepAliveTimeout: KEEP_ALIVE_MS,
    requestTimeout: RECEIVE_LIMIT_MS,
    return503OnClosing: false,
    trustProxy: (_address: string, hop: number) => hop < proxies,
    routerOptions: { maxParamLength: 500 },
    frameworkErrors: sendRefusal,
    clientErrorHandler: ({ code }: { code: string }, socket: Duplex) =>
      refuseMalformed(code, socket, newRequestId()),
    // Nest's middleware layer costs every request, and nothing here uses it.
    skipMiddie: true,
  });
  const fastify = adapter.getInstance();
  // Bodies are read after the caller is known, and by the route's own limit.
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', (_request, _payload, done) => done(null));
  fastify.decorateRequest('call', null);
  fastify.addHook('onRequest', (request, reply, done) => {
    void reply.header('request-id', request.id).header('x-content-type-options', 'nosniff');
    done();
  });
  observeRequests(fastify);
  return adapter;
}

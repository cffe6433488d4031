import type { FastifyReply } from 'fastify';

/** Aborted once the caller has hung up, so that nothing is waited for or handed out on its behalf. */
export function whileCallerWaits(reply: FastifyReply): AbortSignal {
  const waiting = new AbortController();
  if (reply.raw.closed) waiting.abort();
  reply.raw.once('close', () => waiting.abort());
  return waiting.signal;
}

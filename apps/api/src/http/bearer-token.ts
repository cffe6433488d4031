import type { FastifyRequest } from 'fastify';

export function bearerToken(request: FastifyRequest): string {
  return (request.headers.authorization ?? '').replace(/^bearer +/i, '');
}

import type { IncomingMessage, ServerResponse } from 'node:http';
import { Socket } from 'node:net';
import { Refusal } from '@rulehold/contracts/refusal';
import { Lines } from '@rulehold/queue';
import { MAX_JSON_BYTES } from './read-body.ts';

const BYTES_FOR_A_COMPANY = 2 * MAX_JSON_BYTES;
const BYTES_FOR_ALL = 4 * BYTES_FOR_A_COMPANY;
const ARRIVAL_MS = 10_000;

function tooSlow(): Refusal {
  const detail = `The body did not arrive in ${ARRIVAL_MS / 1000} s, while others waited. Send it again, or send less.`;
  return new Refusal('INVALID_REQUEST', detail, { retryable: true });
}

/**
 * A body takes several times its size in heap until it is answered. So only so many bytes of large bodies are in
 * hand at once, and the rest wait unread. A body waits in its company's line first, which keeps one company's
 * backlog out of the line that all share. A slow sender keeps its room only while nobody waits for it.
 */
export class LargeBodies {
  readonly #companies = new Lines(BYTES_FOR_A_COMPANY);
  readonly #all = new Lines(BYTES_FOR_ALL);

  /** Holds the request back until its turn, which lasts until it is answered or its connection closes. */
  takeTurn(
    companyId: string,
    request: IncomingMessage,
    response: ServerResponse,
    refuse: (refusal: Refusal) => void,
  ): void {
    const { socket, headers } = request;
    // An inner call has no connection. It is part of a request that has its turn, and would wait for that for ever.
    if (!(socket instanceof Socket) || socket.destroyed) return;
    const bytes = Math.min(Number(headers['content-length'] ?? Infinity), MAX_JSON_BYTES);
    request.pause();
    let leaveAll: (() => void) | undefined;
    let watch: NodeJS.Timeout | undefined;
    const refuseIfInTheWay = (): void => {
      if (request.complete || response.headersSent || this.#all.waitingIn('all') === 0) return;
      response.setHeader('connection', 'close');
      refuse(tooSlow());
    };
    const start = (): void => {
      watch = setInterval(refuseIfInTheWay, ARRIVAL_MS).unref();
      request.resume();
    };
    const joinAll = (): void => {
      leaveAll = this.#all.join('all', start, bytes);
    };
    const leaveCompany = this.#companies.join(companyId, joinAll, bytes);
    const end = (): void => {
      socket.off('close', end);
      response.off('finish', end);
      clearInterval(watch);
      leaveAll?.();
      leaveCompany();
    };
    socket.on('close', end);
    response.on('finish', end);
  }
}

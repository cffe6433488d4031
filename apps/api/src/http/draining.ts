import type { Server } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { wholeNumber, type Settings } from '@rulehold/settings';
import { z } from 'zod';

const IDLE_CHECK_MS = 200;

/** The end of an API process: it fails its readiness check, serves on for a while, then finishes what it has. */
export class Draining {
  readonly #controller = new AbortController();
  readonly #noticeMs: number;
  #hasBegun = false;

  constructor(settings: Settings) {
    const variables = z.object({ RULEHOLD_DRAIN_SECONDS: wholeNumber(settings.isLocal ? 0 : 5, 0, 60) });
    this.#noticeMs = settings.read(variables).RULEHOLD_DRAIN_SECONDS * 1000;
  }

  get hasBegun(): boolean {
    return this.#hasBegun;
  }

  /** Aborted when the notice is over. A long poll should answer then: if sooner, its caller would spin. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  async drain(server: Server): Promise<void> {
    this.#hasBegun = true;
    // Callers that keep connections open are told to make new ones, which go to another process.
    server.prependListener('request', (_, response) => response.setHeader('connection', 'close'));
    await sleep(this.#noticeMs);
    this.#controller.abort();
    const idleCheck = setInterval(() => server.closeIdleConnections(), IDLE_CHECK_MS);
    await new Promise((resolve) => server.close(resolve));
    clearInterval(idleCheck);
  }
}

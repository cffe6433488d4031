import { setTimeout as sleep } from 'node:timers/promises';
import { Agent } from 'undici';
import { eventually } from '../../testing/eventually.ts';

export const TIMEOUT_MS = 3000;
export const RULE = { name: 'No promises', definition: { family: 'forbid', phrases: ['we guarantee'] } };

const PAUSE_MS = 100;
const MOST_TRIES = 1000;
const NO_ANSWER = { code: 'NO_ANSWER', retryable: true, charged: null };

/** In pairs, so that each of two API processes gets both kinds. */
export const hasKey = (number: number) => number % 4 < 2;

export interface LoadOptions {
  key: string;
  /** Read for each request, so a drill may change the list as a load balancer would. */
  urls: string[];
  agents?: number;
  timeoutMs?: number;
  /** For a company that has had a load before, whose idempotency keys would repeat. */
  firstNumber?: number;
}

/**
 * Agents that send numbered critiques without pause. Half of the requests have an idempotency key and are
 * repeated until they have a result. The rest are sent once, which puts `charged: false` to the test.
 */
export class Load implements AsyncDisposable {
  /** By the request's number. */
  readonly validationIds = new Map<number, string>();
  /** Sent once, and the caller could not learn whether it was charged. */
  readonly unknown = new Set<number>();
  /** How often each refusal came. */
  readonly refusals: Record<string, number> = {};
  /** What must never happen: a wrong result, or a request with a key that got none. */
  readonly wrongs: string[] = [];
  readonly #options: LoadOptions;
  readonly #connections = new Agent();
  readonly #agents: Promise<unknown>;
  #numbered: number;
  #state: 'sending' | 'finishing' | 'abandoned' = 'sending';

  constructor(options: LoadOptions) {
    this.#options = options;
    this.#numbered = options.firstNumber ?? 0;
    this.#agents = Promise.all(Array.from({ length: options.agents ?? 64 }, () => this.#keepSending()));
  }

  async until(results: number): Promise<void> {
    await eventually(`${results} results`, () => this.validationIds.size >= results, 300_000);
  }

  untilMore(results: number): Promise<void> {
    return this.until(this.validationIds.size + results);
  }

  /** Begins no more requests, and sees those under way to their end. */
  async finish(): Promise<void> {
    this.#state = 'finishing';
    await this.#agents;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#state = 'abandoned';
    await Promise.all([this.#connections.destroy(), this.#agents]);
  }

  async #keepSending(): Promise<void> {
    while (this.#state === 'sending') await this.#see(this.#numbered++);
  }

  async #see(number: number): Promise<void> {
    for (let tries = 0; tries < MOST_TRIES && this.#state !== 'abandoned'; tries += 1) {
      const { urls } = this.#options;
      const answer = await this.#send(urls[(number + tries) % urls.length]!, number).catch(() => NO_ANSWER);
      if (answer.code === undefined) return this.#note(number, answer);
      this.refusals[answer.code] = (this.refusals[answer.code] ?? 0) + 1;
      await sleep(PAUSE_MS);
      if (!hasKey(number) && answer.charged === null) this.unknown.add(number);
      if (!hasKey(number)) return;
      if (!answer.retryable) break;
    }
    this.wrongs.push(`Request ${number} never got a result.`);
  }

  #note(number: number, answer: any): void {
    this.validationIds.set(number, answer.validation_id);
    const start = number % 3 === 0 ? `${number}: `.length : undefined;
    if (answer.passages[0]?.start === start && answer.credits_charged === 1) return;
    this.wrongs.push(`Request ${number} got ${JSON.stringify(answer)}`);
  }

  async #send(origin: string, number: number): Promise<any> {
    const { body } = await this.#connections.request({
      origin,
      method: 'POST',
      path: '/v1/critiques',
      headers: {
        authorization: `Bearer ${this.#options.key}`,
        'content-type': 'application/json',
        ...(hasKey(number) && { 'idempotency-key': `request-${number}` }),
      },
      body: JSON.stringify({
        rule: 'no-promises',
        output: `${number}: ${number % 3 === 0 ? 'We guarantee' : 'We hope for'} a quick delivery.`,
        metadata: { number: String(number) },
        timeout_ms: this.#options.timeoutMs ?? TIMEOUT_MS,
      }),
    });
    return body.json();
  }
}

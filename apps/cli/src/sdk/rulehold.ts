import type { Credits } from '@rulehold/contracts/credits';
import type { CritiqueAnswer } from '@rulehold/contracts/critiques';
import type { Page } from '@rulehold/contracts/paging';
import type { Rule, RuleSet } from '@rulehold/contracts/rulebook';
import { allPages } from '../client/all-pages.ts';
import { ApiClient } from '../client/api-client.ts';
import { type Critique, type CritiqueBody, withStringOffsets } from './critique.ts';
import { type LoopOptions, type LoopOutcome, type LoopRequest, runLoop } from './loop.ts';

/** A call's deadline lies this far past the time that the judging may take. */
const GRACE_MS = 30_000;
const USUAL_TIMEOUT_MS = 30_000;

export interface RuleholdOptions {
  /** The API's address. By default `RULEHOLD_URL`. */
  url?: string;
  /** By default `RULEHOLD_API_KEY`. */
  apiKey?: string;
  /** The most tries of one call. By default 4. */
  tries?: number;
  /** For one call with all its tries. By default a minute, or 30 seconds more than a critique's `timeout_ms`. */
  deadlineMs?: number;
}

export interface RequestOptions {
  /** Made at random if left out. Give your own to make a repeat free after your process restarts. */
  idempotencyKey?: string;
  signal?: AbortSignal;
}

function variable(name: string): string | undefined {
  return typeof process === 'undefined' ? undefined : process.env[name];
}

/** Rulehold's API. A refusal or an outage is thrown as an `ApiError`, after the retries that may help. */
export class Rulehold {
  readonly #api: ApiClient;
  readonly #limits: { tries?: number; deadlineMs?: number };

  constructor(options: RuleholdOptions = {}) {
    const url = (options.url ?? variable('RULEHOLD_URL') ?? '').trim();
    const apiKey = (options.apiKey ?? variable('RULEHOLD_API_KEY') ?? '').trim();
    if (!/^https?:\/\//.test(url) || !URL.canParse(url)) {
      throw new TypeError(
        "Give the API's address, beginning with https:// or http://, as url or in RULEHOLD_URL.",
      );
    }
    if (!/^[!-~]+$/.test(apiKey))
      throw new TypeError('Give a whole API key, as apiKey or in RULEHOLD_API_KEY.');
    this.#api = new ApiClient({ url, apiKey });
    this.#limits = { tries: options.tries, deadlineMs: options.deadlineMs };
  }

  /** Judges one output. The offsets of its passages index the JavaScript string. */
  async critique(body: CritiqueBody, options?: RequestOptions): Promise<Critique> {
    const answer = await this.#send('POST', '/v1/critiques', body, options, body.timeout_ms);
    return withStringOffsets(answer as CritiqueAnswer, body.output);
  }

  /** Generates a text, and rewrites the passages that break a rule until it passes or no attempts are left. */
  loop(request: LoopRequest, options: LoopOptions): Promise<LoopOutcome> {
    return runLoop((body) => this.critique(body, { signal: options.signal }), request, options);
  }

  /** Every rule that is not archived, at its latest version. */
  rules(): Promise<Rule[]> {
    return this.#list('/v1/rules');
  }

  ruleSets(): Promise<RuleSet[]> {
    return this.#list('/v1/rule-sets');
  }

  credits(): Promise<Credits> {
    return this.request('GET', '/v1/credits');
  }

  /** Any JSON route of `/v1/openapi.json`, with the same retries. Its offsets stay in code points. */
  async request<Answer = unknown>(
    method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE',
    path: `/${string}`,
    body?: unknown,
    options?: RequestOptions,
  ): Promise<Answer> {
    if (!path.startsWith('/')) throw new TypeError('The path must begin with a slash, as in /v1/rules.');
    return (await this.#send(method, path, body, options)) as Answer;
  }

  #list<Item>(path: `/${string}`): Promise<Item[]> {
    return allPages(({ limit, cursor }) =>
      this.request<Page<Item>>(
        'GET',
        `${path}?limit=${limit}${cursor ? `&cursor=${encodeURIComponent(cursor)}` : ''}`,
      ),
    );
  }

  #send(
    method: string,
    address: string,
    body: unknown,
    options?: RequestOptions,
    timeoutMs = USUAL_TIMEOUT_MS,
  ): Promise<unknown> {
    const { tries, deadlineMs = timeoutMs + GRACE_MS } = this.#limits;
    const exchange = { method, address, body, takesIdempotencyKey: method === 'POST' };
    return this.#api.exchange(exchange, { ...options, tries, deadlineMs });
  }
}

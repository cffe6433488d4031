import { setTimeout as sleep } from 'node:timers/promises';
import { isRecord, parseJson } from '@rulehold/contracts/json';
import { addressOf, type Route } from '@rulehold/contracts/route';

const MAX_TRIES = 8;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 4000;

export class ApiRefusal extends Error {
  override readonly name = 'ApiRefusal';
  readonly status: number;

  constructor(status: number, detail: string) {
    super(detail);
    this.status = status;
  }
}

export interface ApiCall {
  params?: Record<string, string>;
  /** Bytes are sent as they are, and anything else as JSON. */
  body?: unknown;
  signal: AbortSignal;
}

/** The internal API, as the holder of one token. */
export class Api {
  readonly #url: string;
  readonly #token: string;

  constructor(url: string, token: string) {
    this.#url = url;
    this.#token = token;
  }

  withToken(token: string): Api {
    return new Api(this.#url, token);
  }

  async call(route: Route, { params, body, signal }: ApiCall): Promise<Response> {
    const isBytes = body instanceof Uint8Array;
    const type = { 'content-type': isBytes ? 'application/octet-stream' : 'application/json' };
    const response = await fetch(this.#url + addressOf(route, params), {
      method: route.method,
      headers: { authorization: `Bearer ${this.#token}`, ...(body === undefined ? {} : type) },
      body: isBytes ? body : JSON.stringify(body),
      signal,
    });
    if (response.ok) return response;
    const problem = parseJson(await response.text());
    const detail = isRecord(problem) && typeof problem.detail === 'string' ? problem.detail : undefined;
    throw new ApiRefusal(response.status, detail ?? `The API answered ${response.status}.`);
  }

  /** For a call that may be made twice: it outlasts a restart of the API. */
  async callPatiently(route: Route, call: ApiCall): Promise<Uint8Array> {
    for (let tries = 1; ; tries += 1) {
      try {
        return await (await this.call(route, call)).bytes();
      } catch (error) {
        const isFinal = error instanceof ApiRefusal && error.status < 500 && error.status !== 429;
        if (isFinal || tries === MAX_TRIES) throw error;
      }
      await sleep(Math.min(FIRST_PAUSE_MS * 2 ** (tries - 1), LONGEST_PAUSE_MS), undefined, call);
    }
  }
}

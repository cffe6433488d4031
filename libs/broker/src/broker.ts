import {
  BROKERED_CALL_TIMEOUT_MS,
  MAX_BROKERED_ANSWER_BYTES,
  MAX_BROKERED_CALLS_PER_TRIAL,
} from '@rulehold/contracts/broker';
import { messageOf } from '@rulehold/contracts/json';
import { Refusal } from '@rulehold/contracts/refusal';
import type { BrokeredCall, UpstreamHead } from '@rulehold/contracts/runner-api';
import type { Models } from '@rulehold/models';
import { AddressRefused, type Outbound } from '@rulehold/outbound';
import type { LeasedTrial, Leases } from '@rulehold/runs';
import { z } from 'zod';
import type { AllowedHosts } from './allowed-hosts.ts';
import type { Destination } from './destination.ts';
import { modelDestination } from './model-destination.ts';
import { Redactor } from './redactor.ts';

/** They describe one connection or one encoding of the body, and neither outlasts the broker. */
const TRANSPORT_HEADERS =
  /^(connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|expect|host|content-length|content-encoding|accept-encoding)$/i;
/** In a trial these hold placeholders. */
const MODEL_CREDENTIALS = /^(authorization|x-api-key|api-key|openai-organization|openai-project)$/i;
/** Node refuses a head of over 16 kB, and this one travels in base64. */
const MAX_HEAD_CHARACTERS = 8000;

/** What a trial's work, of whichever kind, says that it may call. The runner is not trusted to enforce it. */
const Permissions = z.object({
  forward_model: z.boolean().default(false),
  forward_model_name: z.string().nullish(),
  forward_hosts: z.array(z.string()).default([]),
  read_only_hosts: z.array(z.string()).default([]),
});

export interface BrokeredAnswer {
  head: UpstreamHead;
  body: AsyncIterable<Buffer>;
}

function headersFor(call: BrokeredCall, { secretHeaders }: Destination): Headers {
  const isOwn = (name: string): boolean =>
    !TRANSPORT_HEADERS.test(name) && !(call.target === 'model' && MODEL_CREDENTIALS.test(name));
  const headers = new Headers(Object.entries(call.headers).filter(([name]) => isOwn(name)));
  for (const [name, value] of Object.entries(secretHeaders)) headers.set(name, value);
  return headers;
}

function headOf({ status, headers }: Response, redactor: Redactor): UpstreamHead {
  const kept: Record<string, string> = {};
  let room = MAX_HEAD_CHARACTERS;
  for (const [name, value] of headers) {
    // A session's cookie would be as good as the secret that earned it.
    if (TRANSPORT_HEADERS.test(name) || name === 'set-cookie' || name.length + value.length > room) continue;
    kept[name] = redactor.text(value);
    room -= name.length + value.length;
  }
  return { status, headers: kept };
}

async function* withinLimit(body: Response['body']): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const chunk of body ?? []) {
    bytes += chunk.length;
    if (bytes > MAX_BROKERED_ANSWER_BYTES) {
      throw new Refusal('TOO_LARGE', `An answer to a trial may have ${MAX_BROKERED_ANSWER_BYTES} bytes.`);
    }
    yield chunk;
  }
}

/** The only way from a trial to the outside. Secrets are added here, and never go back with the answer. */
export class Broker {
  readonly #leases: Leases;
  readonly #hosts: AllowedHosts;
  readonly #models: Models;
  readonly #outbound: Outbound;

  constructor(leases: Leases, hosts: AllowedHosts, models: Models, outbound: Outbound) {
    this.#leases = leases;
    this.#hosts = hosts;
    this.#models = models;
    this.#outbound = outbound;
  }

  async call(trial: LeasedTrial, call: BrokeredCall, signal: AbortSignal): Promise<BrokeredAnswer> {
    const destination = await this.#destinationOf(trial, call);
    const redactor = new Redactor(Object.values(destination.secretHeaders));
    try {
      const response = await this.#outbound.fetch(destination.url, {
        method: call.method,
        headers: [...headersFor(call, destination)],
        body: ['GET', 'HEAD'].includes(call.method) ? null : new Uint8Array(destination.body),
        // A redirect goes back to the trial, so the secrets never follow it to another host.
        redirect: 'manual',
        signal: AbortSignal.any([signal, AbortSignal.timeout(BROKERED_CALL_TIMEOUT_MS)]),
      });
      return { head: headOf(response, redactor), body: redactor.stream(withinLimit(response.body)) };
    } catch (error) {
      const cause =
        AddressRefused.within(error) ?? (error instanceof Error && error.cause ? error.cause : error);
      const detail = `${new URL(destination.url).host} gave no answer: ${redactor.text(messageOf(cause))}`;
      throw new Refusal('UPSTREAM_FAILED', detail);
    }
  }

  async #destinationOf(trial: LeasedTrial, call: BrokeredCall): Promise<Destination> {
    const { spec, calls } = await this.#leases.countCall(trial);
    if (calls > MAX_BROKERED_CALLS_PER_TRIAL) {
      throw new Refusal(
        'FORBIDDEN',
        `A trial may make ${MAX_BROKERED_CALLS_PER_TRIAL} real calls, and this one has.`,
      );
    }
    const allowed = Permissions.parse(spec.work);
    const asked = new URL(call.url);
    const body = Buffer.from(call.body_base64, 'base64');
    if (call.target === 'service') {
      if (allowed.read_only_hosts.includes(asked.hostname) && !['GET', 'HEAD'].includes(call.method)) {
        throw new Refusal('FORBIDDEN', `This trial may only read from ${asked.hostname}, with GET or HEAD.`);
      }
      if (allowed.forward_hosts.includes(asked.hostname))
        return this.#hosts.destinationOf(trial.companyId, asked, body);
      throw new Refusal('FORBIDDEN', `This trial was not started with leave to call ${asked.hostname}.`);
    }
    if (!allowed.forward_model || call.method !== 'POST') {
      throw new Refusal(
        'FORBIDDEN',
        'This trial was not started with leave to make this call to a real model.',
      );
    }
    const connection = await this.#models.connectionOf(trial.companyId);
    if (connection) return modelDestination(connection, asked, body, allowed.forward_model_name ?? undefined);
    throw new Refusal(
      'JUDGE_NOT_CONFIGURED',
      "An agent's calls need the company's own model. Connect one in the settings, or with PUT /v1/company/model.",
    );
  }
}

import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { type Fields, textOf } from '@rulehold/action-rules/arguments';
import { billingRoutes } from '@rulehold/contracts/billing';
import { messageOf } from '@rulehold/contracts/json';
import type { Reply } from '@rulehold/simulators';
import { Declined, type StripeAccount } from '@rulehold/simulators/stripe';
import type { DataFolder } from '../data-folder.ts';
import { freePort } from '../ports.ts';
import { errorPage } from './layout.ts';
import { Mishaps } from './mishaps.ts';
import { HOSTED_PAGES } from './pages.ts';
import { openAccount, saveAccount } from './saved-account.ts';
import { sendEvent } from './webhooks.ts';

const HOSTED_ORIGINS = /https:\/\/(checkout|billing|pay)\.stripe\.com/g;

function html(status: number, body: string): Reply {
  return { status, headers: { 'content-type': 'text/html; charset=utf-8' }, body };
}

function reasonOf(error: unknown): string {
  if (!(error instanceof Declined)) return messageOf(error);
  return (error.answer.body as { error: { message: string } }).error.message;
}

/** Serves the simulator's API and pages, and sends its events. It keeps its records in `file`. */
class StripeServer {
  readonly #account: StripeAccount;
  readonly #file: string;
  readonly #mishaps = new Map<string, Mishaps>();
  readonly #origin: string;
  readonly #send: (event: Fields) => Promise<void>;
  #eventsSent = 0;

  constructor(file: string, origin: string, send: (event: Fields) => Promise<void>) {
    this.#account = openAccount(file);
    this.#file = file;
    this.#origin = origin;
    this.#send = send;
  }

  async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const reply = await text(request)
      .then((body) => this.#answer(request, body))
      .catch((error: unknown) => html(400, errorPage(reasonOf(error))));
    if (request.method !== 'GET') saveAccount(this.#file, this.#account);
    if (reply) response.writeHead(reply.status, reply.headers).end(reply.body);
    else response.destroy();
    this.#sendNewEvents();
  }

  /** Undefined cuts the connection. */
  #answer(request: IncomingMessage, body: string): Reply | undefined {
    const { method = 'GET', url: path = '/' } = request;
    if (path.startsWith('/v1/')) return this.#answerApi(request, body);
    const [, folder = '', id = ''] = /^(.*)\/(\w+)$/.exec(path) ?? [];
    if (folder === '/mishaps') {
      if (method === 'PUT') this.#mishaps.set(id, Mishaps.parse(JSON.parse(body)));
      const headers = { 'content-type': 'application/json' };
      return { status: 200, headers, body: JSON.stringify(this.#mishaps.get(id) ?? null) };
    }
    const page = HOSTED_PAGES.get(folder);
    const record = page && this.#account.get(page.collection, id);
    if (!record) return html(404, errorPage('There is no such page.'));
    if (method !== 'POST') return html(200, page.show(this.#account, record));
    const next = page.submit?.(this.#account, record, new URLSearchParams(body).get('choice') ?? '');
    return { status: 303, headers: { location: next ?? path }, body: '' };
  }

  #answerApi({ method = 'GET', url: path = '/', headers }: IncomingMessage, body: string): Reply | undefined {
    const isCharge = method === 'POST' && path === '/v1/payment_intents';
    const mishaps = isCharge ? this.#mishaps.get(new URLSearchParams(body).get('customer') ?? '') : undefined;
    mishaps?.keys_seen.push(String(headers['idempotency-key']));
    const mishap = mishaps?.charges.shift();
    if (mishap === 'lost_request') return undefined;
    const { reply } = this.#account.receive({ method, path, headers, body }).act();
    if (mishap === 'lost_reply') return undefined;
    return { ...reply, body: reply.body.replaceAll(HOSTED_ORIGINS, this.#origin) };
  }

  #sendNewEvents(): void {
    for (const event of this.#account.all('events').slice(this.#eventsSent)) {
      this.#eventsSent += 1;
      const { object } = event.data as { object: Fields };
      const { customer } = this.#account.get('payment_intents', textOf(object.payment_intent)) ?? object;
      if (!this.#mishaps.get(textOf(customer))?.lose_webhooks) void this.#send(event);
    }
  }
}

/** Starts the simulator unless the environment has a Stripe key. Returns the settings that point at it. */
export async function provideStripe(apiUrl: string, data: DataFolder): Promise<Record<string, string>> {
  if (process.env.STRIPE_SECRET_KEY) return {};
  // The addresses of receipts are stored and mailed, so the port stays the same while it is free.
  const lastPort = data.recall('stripe-port');
  const port = await freePort(lastPort === undefined ? undefined : Number(lastPort));
  if (lastPort === undefined) data.remember('stripe-port', String(port));
  const origin = `http://127.0.0.1:${port}`;
  const signingSecret = `whsec_${data.secret('stripe-webhook')}`;
  const webhookUrl = apiUrl + billingRoutes.receiveStripeEvent.path;
  const file = join(data.folder('data'), 'stripe.json');
  const stripe = new StripeServer(file, origin, (event) => sendEvent(event, webhookUrl, signingSecret));
  const server = createServer(
    { keepAliveTimeout: 0 },
    (request, response) => void stripe.handle(request, response),
  );
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    STRIPE_SECRET_KEY: 'sk_test_simulated',
    STRIPE_WEBHOOK_SECRET: signingSecret,
    RULEHOLD_STRIPE_SIMULATOR_URL: origin,
  };
}

import { DAY_MS, DAY_SECONDS } from '@rulehold/contracts/durations';
import type { Database } from '@rulehold/db';
import { log } from '@rulehold/telemetry';
import type { Stripe } from 'stripe';
import { z } from 'zod';
import type { Bookkeeper } from './bookkeeper.ts';
import { type PurchaseName, readTag, TAG_FIELD } from './purchase-tag.ts';
import { type StripeClient, unlessMissing } from './stripe-client.ts';

const BATCH_SIZE = 8;
const CATCH_UP_SECONDS = 3 * DAY_SECONDS;
/** Stripe can send an event again for 30 days. */
const KEEP_MS = 35 * DAY_MS;

const EVENT_TYPES: Stripe.Event.Type[] = [
  'checkout.session.completed',
  'checkout.session.async_payment_succeeded',
  'checkout.session.async_payment_failed',
  'checkout.session.expired',
  'payment_intent.succeeded',
  'payment_intent.payment_failed',
  'charge.refunded',
  'refund.failed',
  'charge.dispute.created',
  'charge.dispute.closed',
  'charge.dispute.funds_withdrawn',
  'charge.dispute.funds_reinstated',
];

/** These two fields are the same in every version of the API, whichever the endpoint is set to. */
const EventObject = z.object({
  metadata: z.record(z.string(), z.string()).nullish().catch(null),
  payment_intent: z.string().nullish().catch(null),
});

interface DueEvent {
  id: string;
  purchase_tag: string | null;
  payment_intent_id: string | null;
}

/** The API stores Stripe's events, once each, and the worker processes them until it succeeds. */
export class Inbox {
  readonly #database: Database;
  readonly #stripe: StripeClient;
  readonly #bookkeeper: Bookkeeper;

  constructor(database: Database, stripe: StripeClient, bookkeeper: Bookkeeper) {
    this.#database = database;
    this.#stripe = stripe;
    this.#bookkeeper = bookkeeper;
  }

  async receive(body: Buffer, signature: string): Promise<void> {
    await this.#add(await this.#stripe.verifyEvent(body, signature));
  }

  /** Fetches the last days' events, for those whose webhook never came. */
  async catchUp(): Promise<void> {
    const created = { gte: Math.floor(Date.now() / 1000) - CATCH_UP_SECONDS };
    await this.#stripe.call(async (stripe) => {
      for await (const event of stripe.events.list({ types: EVENT_TYPES, created, limit: 100 })) {
        await this.#add(event);
      }
    });
  }

  async processDue(): Promise<void> {
    if (this.#stripe.mode === 'off') return;
    let events: DueEvent[];
    do {
      events = await this.#database.query<DueEvent>('SELECT * FROM claim_stripe_events($1)', [BATCH_SIZE]);
      await Promise.all(events.map((event) => this.#process(event)));
    } while (events.length === BATCH_SIZE);
  }

  async forgetOld(): Promise<void> {
    await this.#database.prisma.stripeEvent.deleteMany({
      where: { dueAt: null, receivedAt: { lt: new Date(Date.now() - KEEP_MS) } },
    });
  }

  async #add({ id, type, data }: Stripe.Event): Promise<void> {
    if (!EVENT_TYPES.includes(type)) return;
    const { metadata, payment_intent: paymentIntentId = null } = EventObject.parse(data.object);
    await this.#database.prisma.stripeEvent.createMany({
      data: { id, type, purchaseTag: metadata?.[TAG_FIELD] ?? null, paymentIntentId },
      skipDuplicates: true,
    });
  }

  async #process(event: DueEvent): Promise<void> {
    try {
      const purchase = await this.#purchaseOf(event);
      if (purchase) await this.#bookkeeper.update(purchase);
      await this.#database.prisma.stripeEvent.update({ where: { id: event.id }, data: { dueAt: null } });
    } catch (error) {
      log.error({ err: error, event_id: event.id }, 'An event from Stripe was not processed');
    }
  }

  /** Disputes and refunds carry no tag, but their payment does. The account's other business has none. */
  async #purchaseOf({
    purchase_tag: tag,
    payment_intent_id: intentId,
  }: DueEvent): Promise<PurchaseName | undefined> {
    if (tag !== null || intentId === null) return readTag(tag);
    const intent = await this.#stripe.call((stripe) =>
      unlessMissing(stripe.paymentIntents.retrieve(intentId)),
    );
    return readTag(intent?.metadata[TAG_FIELD]);
  }
}

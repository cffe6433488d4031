import type { Database } from '@rulehold/db';
import type { Stripe } from 'stripe';
import { type StripeClient, unlessMissing } from './stripe-client.ts';

export interface SavedCard {
  customerId: string;
  cardId: string;
  cardName: string;
}

/** Each company's customer at Stripe, who owns its cards. */
export class StripeCustomers {
  readonly #database: Database;
  readonly #stripe: StripeClient;

  constructor(database: Database, stripe: StripeClient) {
    this.#database = database;
    this.#stripe = stripe;
  }

  /** Makes the customer if there is none, or if Stripe no longer knows it. */
  async idOf(companyId: string): Promise<string> {
    const { name, storedId, customer } = await this.#find(companyId);
    if (customer) return customer.id;
    const { id: customerId } = await this.#stripe.call((stripe) =>
      stripe.customers.create({ name, metadata: { rulehold_company: companyId } }),
    );
    // Of two requests at once, both go on with the customer that was stored first.
    return this.#database.inCompany(companyId, async (tx) => {
      if (storedId) await tx.stripeCustomer.deleteMany({ where: { companyId, customerId: storedId } });
      await tx.stripeCustomer.createMany({ data: { companyId, customerId }, skipDuplicates: true });
      return (await tx.stripeCustomer.findUniqueOrThrow({ where: { companyId } })).customerId;
    });
  }

  /** The default card, else the newest. */
  async savedCardOf(companyId: string): Promise<SavedCard | undefined> {
    const { customer } = await this.#find(companyId);
    if (!customer) return undefined;
    const { data: cards } = await this.#stripe.call((stripe) =>
      stripe.customers.listPaymentMethods(customer.id, { type: 'card', limit: 100 }),
    );
    const chosen =
      cards.find(({ id }) => id === customer.invoice_settings.default_payment_method) ?? cards[0];
    if (!chosen?.card) return undefined;
    const { brand, last4 } = chosen.card;
    return {
      customerId: customer.id,
      cardId: chosen.id,
      cardName: `${brand.toUpperCase()} ending in ${last4}`,
    };
  }

  async #find(companyId: string): Promise<{ name: string; storedId?: string; customer?: Stripe.Customer }> {
    const { name, stripeCustomer } = await this.#database.inCompany(companyId, (tx) =>
      tx.company.findUniqueOrThrow({ where: { id: companyId }, include: { stripeCustomer: true } }),
    );
    if (!stripeCustomer) return { name };
    const storedId = stripeCustomer.customerId;
    const found = await this.#stripe.call((stripe) => unlessMissing(stripe.customers.retrieve(storedId)));
    return { name, storedId, customer: found?.deleted ? undefined : found };
  }
}

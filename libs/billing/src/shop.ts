import type { CompanyCaller } from '@rulehold/contracts/access';
import type { Checkout, CheckoutRequest } from '@rulehold/contracts/billing';
import { type Database, newId } from '@rulehold/db';
import type { AuditLog } from '@rulehold/identity';
import { creditsPage } from '@rulehold/ledger';
import { httpOrigin, type Settings } from '@rulehold/settings';
import { z } from 'zod';
import { productName } from './billing-mails.ts';
import type { StripeCustomers } from './stripe-customers.ts';
import type { Packs } from './packs.ts';
import { TAG_FIELD, tagOf } from './purchase-tag.ts';
import type { StripeClient } from './stripe-client.ts';

const FIRST_CHECK_MS = 60_000;

/** Opens the pages that Stripe hosts. It grants nothing. */
export class Shop {
  readonly #database: Database;
  readonly #stripe: StripeClient;
  readonly #packs: Packs;
  readonly #customers: StripeCustomers;
  readonly #audit: AuditLog;
  readonly #webUrl: string;

  constructor(
    database: Database,
    stripe: StripeClient,
    packs: Packs,
    customers: StripeCustomers,
    audit: AuditLog,
    settings: Settings,
  ) {
    this.#database = database;
    this.#stripe = stripe;
    this.#packs = packs;
    this.#customers = customers;
    this.#audit = audit;
    this.#webUrl = settings.read(z.object({ RULEHOLD_WEB_URL: httpOrigin })).RULEHOLD_WEB_URL;
  }

  async openCheckout({ companyId, actor }: CompanyCaller, request: CheckoutRequest): Promise<Checkout> {
    const { credits, amount_cents: amountCents, currency } = this.#packs.get(request.pack);
    const customerId = await this.#customers.idOf(companyId);
    const id = newId('pur');
    const metadata = { [TAG_FIELD]: tagOf({ companyId, id }) };
    const name = productName(credits);
    const { id: sessionId, url } = await this.#stripe.call((stripe) =>
      stripe.checkout.sessions.create({
        mode: 'payment',
        customer: customerId,
        line_items: [
          { quantity: 1, price_data: { currency, unit_amount: amountCents, product_data: { name } } },
        ],
        metadata,
        payment_intent_data: { metadata, description: name },
        ...(request.save_card && { payment_method_options: { card: { setup_future_usage: 'off_session' } } }),
        success_url: this.#webUrl + creditsPage(companyId, id),
        cancel_url: this.#webUrl + creditsPage(companyId),
      }),
    );
    if (url === null) throw new Error(`Stripe gave no address for the Checkout Session ${sessionId}.`);
    // Nobody has the address until this commits, so no payment can come before its purchase.
    await this.#database.inCompany(companyId, async (tx) => {
      const terms = { credits, amountCents, currency, customerId, sessionId };
      const checkAt = new Date(Date.now() + FIRST_CHECK_MS);
      await tx.purchase.create({
        data: { companyId, id, source: 'checkout', status: 'open', checkAt, ...terms },
      });
      const action = 'billing.checkout_opened';
      await this.#audit.record(tx, { companyId, actor, action, targetId: id, details: request });
    });
    return { url, purchase_id: id };
  }

  async openPortal({ companyId, actor }: CompanyCaller): Promise<{ url: string }> {
    const customer = await this.#customers.idOf(companyId);
    const { url } = await this.#stripe.call((stripe) =>
      stripe.billingPortal.sessions.create({ customer, return_url: this.#webUrl + creditsPage(companyId) }),
    );
    await this.#database.inCompany(companyId, (tx) =>
      this.#audit.record(tx, { companyId, actor, action: 'billing.portal_opened' }),
    );
    return { url };
  }
}

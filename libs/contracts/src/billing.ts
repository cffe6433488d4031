import { z } from 'zod';
import { storedText, Timestamp } from './fields.ts';
import { pageOf, PageQuery } from './paging.ts';
import { defineRoute } from './route.ts';

/** Stripe's own limit on one payment. */
export const MAX_CENTS = 99_999_999;
const MAX_STRIPE_EVENT_BYTES = 1_000_000;

export const Pack = z
  .object({ id: z.string(), credits: z.int(), amount_cents: z.int(), currency: z.string() })
  .meta({ id: 'Pack' });
export type Pack = z.infer<typeof Pack>;

export const PaymentMode = z.enum(['off', 'simulated', 'test', 'live']);
export type PaymentMode = z.infer<typeof PaymentMode>;

export const PackList = pageOf(Pack).extend({
  mode: PaymentMode.describe('Money moves only when it is `live`. When it is `off` there are no packs.'),
});
export type PackList = z.infer<typeof PackList>;

const PackId = storedText(40).describe('The id of a pack.');

export const CheckoutRequest = z.strictObject({
  pack: PackId,
  save_card: z
    .boolean()
    .default(false)
    .describe('Keeps the card at Stripe. That alone charges nothing more.'),
});
export type CheckoutRequest = z.infer<typeof CheckoutRequest>;

export const Checkout = z.object({ url: z.url(), purchase_id: z.string() });
export type Checkout = z.infer<typeof Checkout>;

export const PurchaseStatus = z.enum(['open', 'processing', 'paid', 'failed', 'expired']);
export type PurchaseStatus = z.infer<typeof PurchaseStatus>;

export const Purchase = z
  .object({
    id: z.string(),
    source: z.enum(['checkout', 'top_up']),
    status: PurchaseStatus,
    credits: z.int(),
    amount_cents: z.int(),
    currency: z.string(),
    refunded_cents: z.int(),
    disputed_cents: z.int().describe('What a chargeback has withdrawn and not given back.'),
    clawed_back: z.int().describe('The credits taken back for those two.'),
    failure: z.string().nullable(),
    receipt_url: z.string().nullable(),
    stripe_payment_id: z.string().nullable(),
    created_at: Timestamp,
  })
  .meta({ id: 'Purchase' });
export type Purchase = z.infer<typeof Purchase>;

export const TopUpRequest = z.strictObject({
  pack: PackId,
  monthly_cap_cents: z.int().min(1).max(MAX_CENTS).describe('For each calendar month (UTC).'),
  consent: z.literal(true).describe('The admin agrees that the saved card is charged on these terms.'),
});
export type TopUpRequest = z.infer<typeof TopUpRequest>;

export const TopUp = z
  .object({
    pack: Pack.describe('As it was when the admin agreed.'),
    monthly_cap_cents: z.int(),
    spent_this_month_cents: z.int(),
    card: z.string(),
    consent: z.object({ text: z.string(), by: z.string(), at: Timestamp }),
    pause_reason: z.string().nullable().describe('Nothing is charged until an admin agrees again.'),
  })
  .meta({ id: 'TopUp' });
export type TopUp = z.infer<typeof TopUp>;

export const TopUpAnswer = z.object({ top_up: TopUp.nullable() });
export type TopUpAnswer = z.infer<typeof TopUpAnswer>;

export function formatMoney(cents: number, currency: string): string {
  return (cents / 100).toLocaleString('en', { style: 'currency', currency });
}

export function describePack({ credits, amount_cents, currency }: Omit<Pack, 'id'>): string {
  return `${credits.toLocaleString('en')} credits for ${formatMoney(amount_cents, currency)}`;
}

/** The page shows these words, and the server records them. */
export function consentText(pack: Pack, monthlyCapCents: number): string {
  return (
    `Whenever the balance is at or under the alert threshold, Rulehold may charge the saved card to buy ` +
    `${describePack(pack)}, up to ${formatMoney(monthlyCapCents, pack.currency)} in a calendar month, ` +
    `until an admin turns this off.`
  );
}

const READ = { who: 'company', scope: 'credits:read' } as const;
const WRITE = { who: 'company', scope: 'billing:write', role: 'admin' } as const;
const STRIPE_ERRORS = ['CONFLICT', 'UPSTREAM_FAILED'] as const;

export const billingRoutes = {
  listPacks: defineRoute({
    method: 'GET',
    path: '/v1/billing/packs',
    summary: 'List the packs of credits on sale',
    access: READ,
    answer: PackList,
  }),
  createCheckout: defineRoute({
    method: 'POST',
    path: '/v1/billing/checkout',
    summary: 'Open a Stripe Checkout page for a pack',
    description: 'The credits are granted once the payment has succeeded.',
    access: WRITE,
    body: CheckoutRequest,
    status: 201,
    answer: Checkout,
    errors: STRIPE_ERRORS,
    idempotency: 'stored',
  }),
  openBillingPortal: defineRoute({
    method: 'POST',
    path: '/v1/billing/portal',
    summary: "Open Stripe's customer portal, to manage cards and billing details",
    access: WRITE,
    status: 201,
    answer: z.object({ url: z.url() }),
    errors: STRIPE_ERRORS,
  }),
  listPurchases: defineRoute({
    method: 'GET',
    path: '/v1/billing/purchases',
    summary: 'List purchases',
    description: 'Those that are open or expired are left out.',
    access: READ,
    query: PageQuery,
    answer: pageOf(Purchase),
  }),
  getPurchase: defineRoute({
    method: 'GET',
    path: '/v1/billing/purchases/{id}',
    summary: 'Read a purchase',
    access: READ,
    answer: Purchase,
  }),
  refreshPurchase: defineRoute({
    method: 'POST',
    path: '/v1/billing/purchases/{id}/refresh',
    summary: 'Ask Stripe about a purchase now, without waiting for its events',
    access: WRITE,
    answer: Purchase,
    errors: STRIPE_ERRORS,
  }),
  getTopUp: defineRoute({
    method: 'GET',
    path: '/v1/billing/top-up',
    summary: 'Read the terms of the automatic top-up',
    access: READ,
    answer: TopUpAnswer,
  }),
  setTopUp: defineRoute({
    method: 'PUT',
    path: '/v1/billing/top-up',
    summary: 'Agree to automatic top-ups, or resume them',
    description: 'Only a person can consent, never a key. The company must have a saved card.',
    access: { who: 'member', role: 'admin' },
    body: TopUpRequest,
    answer: TopUpAnswer,
    errors: STRIPE_ERRORS,
  }),
  stopTopUp: defineRoute({
    method: 'DELETE',
    path: '/v1/billing/top-up',
    summary: 'Turn automatic top-ups off',
    access: WRITE,
    status: 204,
  }),
  receiveStripeEvent: defineRoute({
    method: 'POST',
    path: '/v1/billing/stripe-webhook',
    summary: 'Take an event from Stripe',
    access: { who: 'bearer-of', proof: 'Stripe-Signature' },
    rawBodyBytes: MAX_STRIPE_EVENT_BYTES,
    answer: z.object({ received: z.literal(true) }),
    internal: true,
  }),
  listCompanyPurchases: defineRoute({
    method: 'GET',
    path: '/v1/staff/companies/{id}/purchases',
    summary: "List a company's purchases, as staff",
    access: { who: 'staff', role: 'support' },
    query: PageQuery,
    answer: pageOf(Purchase),
  }),
};

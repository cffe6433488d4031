import { isFields, textOf, type Fields } from '@rulehold/action-rules/arguments';
import { fittingCents, fittingCurrency } from '../fitting.ts';
import type { Answer } from '../simulator.ts';
import type { Site } from '../site.ts';
import { prices } from './catalogue.ts';
import { customers } from './customers.ts';
import { invalid, missingParameter } from './errors.ts';
import { announce } from './events.ts';
import { asFields, integerOr, money, requiredText } from './params.ts';
import { declineOf, saveCard } from './payment-methods.ts';
import { failPayment, paymentIntents, succeed } from './payments.ts';
import { changed, create, retrieve, secondsOf, usualRoutes, type Resource, type Route } from './resource.ts';

const OPEN_SECONDS = 24 * 3600;
const OPEN = { status: 'open', payment_status: 'unpaid', payment_intent: null, customer: null };
const BOUNCED = {
  type: 'card_error',
  code: 'insufficient_funds',
  message: 'The bank account has insufficient funds.',
};

/** Stands for any method whose money arrives days after the checkout. */
export const BANK_DEBIT = 'bank_debit';

const pageOf = (id: string): string => `https://checkout.stripe.com/c/pay/${id}`;

export const checkoutSessions: Resource = {
  object: 'checkout.session',
  collection: 'checkout/sessions',
  prefix: 'cs_',
  fitting: (site, id) => ({
    ...OPEN,
    mode: 'payment',
    url: pageOf(id),
    amount_total: fittingCents(site.task),
    currency: fittingCurrency(site.task),
  }),
};

const portalSessions: Resource = {
  object: 'billing_portal.session',
  collection: 'billing_portal/sessions',
  prefix: 'bps_',
  fitting: () => ({}),
};

function totalOf(site: Site, params: Fields): Fields {
  if (params.mode === 'setup') return { amount_total: null };
  if (!Array.isArray(params.line_items)) throw missingParameter('line_items');
  const lines = params.line_items.filter(isFields).map((line) => {
    const price = isFields(line.price_data) ? line.price_data : retrieve(site, prices, line.price, 'price');
    return {
      currency: price.currency ?? null,
      amount: integerOr(price, 'unit_amount', 0) * integerOr(line, 'quantity', 1),
    };
  });
  return {
    amount_total: lines.reduce((sum, { amount }) => sum + amount, 0),
    currency: lines[0]?.currency ?? null,
  };
}

function createSession(site: Site, params: Fields): Answer {
  requiredText(params, 'mode');
  if (params.customer) retrieve(site, customers, params.customer, 'customer');
  const total = totalOf(site, params);
  const id = site.newId('cs_test_');
  const fields = { ...OPEN, expires_at: secondsOf(site) + OPEN_SECONDS, ...asFields(params), ...total };
  const session = create(site, checkoutSessions, { ...fields, url: pageOf(id) }, id);
  const amount = total.amount_total ? ` for ${money(total.amount_total, total.currency)}` : '';
  return changed(session, 'created', `Opened a checkout${amount}`);
}

function openSession(site: Site, id: string): Fields {
  const session = retrieve(site, checkoutSessions, id);
  if (session.status === 'open') return session;
  throw invalid(`This Checkout Session has a status of "${textOf(session.status)}", and is no longer open.`);
}

function expire(site: Site, { id }: Fields): Answer {
  const session = Object.assign(openSession(site, textOf(id)), { status: 'expired', url: null });
  announce(site, 'checkout.session.expired', session);
  return changed(session, 'expired', `Expired checkout ${textOf(id)}`);
}

function savesCard({ payment_method_options: options, payment_intent_data: intent }: Fields): boolean {
  const places = [intent, isFields(options) ? options.card : undefined];
  return places.some((place) => isFields(place) && Boolean(place.setup_future_usage));
}

/**
 * What the payer does on the page, with a test card or `BANK_DEBIT`. A declined card leaves the session open.
 * Cards that fail only when their owner is absent succeed here.
 */
export function payCheckout(site: Site, id: string, method: string): void {
  const session = openSession(site, id);
  const decline = /chargeCustomerFail|authenticationRequired/.test(method) ? undefined : declineOf(method);
  if (decline) throw invalid(textOf(decline.message));
  const { amount_total: amount = 0, currency = null, customer = null, payment_intent_data: given } = session;
  const isSaved = method !== BANK_DEBIT && customer !== null && savesCard(session);
  const intent = create(site, paymentIntents, {
    ...(isFields(given) && given),
    amount,
    currency,
    customer,
    payment_method: isSaved ? saveCard(site, textOf(customer), method) : site.newId('pm_'),
    status: 'processing',
    latest_charge: null,
    last_payment_error: null,
  });
  Object.assign(session, { status: 'complete', url: null, payment_intent: intent.id });
  if (method !== BANK_DEBIT) {
    succeed(site, intent);
    session.payment_status = 'paid';
  }
  announce(site, 'checkout.session.completed', session);
}

/** What the bank does, days after a checkout with `BANK_DEBIT`. */
export function endBankDebit(site: Site, intentId: string, isPaid: boolean): void {
  const intent = retrieve(site, paymentIntents, intentId);
  const session = site.all(checkoutSessions.collection).find((one) => one.payment_intent === intentId);
  if (!session || intent.status !== 'processing') throw invalid('This payment does not wait for a bank.');
  if (isPaid) succeed(site, intent);
  else failPayment(site, intent, BOUNCED);
  session.payment_status = isPaid ? 'paid' : 'unpaid';
  announce(site, `checkout.session.async_payment_${isPaid ? 'succeeded' : 'failed'}`, session);
}

function createPortalSession(site: Site, params: Fields): Answer {
  const customer = retrieve(site, customers, requiredText(params, 'customer'), 'customer');
  const id = site.newId(portalSessions.prefix);
  const fields = { return_url: null, ...asFields(params), url: `https://billing.stripe.com/p/session/${id}` };
  const session = create(site, portalSessions, fields, id);
  return changed(session, 'created', `Opened the portal for customer ${textOf(customer.id)}`);
}

export const checkoutRoutes: Route[] = [
  ...usualRoutes(checkoutSessions),
  { name: 'POST /v1/checkout/sessions', handle: createSession },
  { name: 'POST /v1/checkout/sessions/{id}/expire', key: ['id'], handle: expire },
  { name: 'POST /v1/billing_portal/sessions', handle: createPortalSession },
];

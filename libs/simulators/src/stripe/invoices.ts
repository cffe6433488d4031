import { isFields, textOf, type Fields } from '@rulehold/action-rules/arguments';
import { businessKey } from '../business-key.ts';
import { fittingCents, fittingCurrency } from '../fitting.ts';
import type { Answer } from '../simulator.ts';
import type { Site } from '../site.ts';
import { prices } from './catalogue.ts';
import { customers, fittingCustomer } from './customers.ts';
import { invalid } from './errors.ts';
import { asFields, integerIn, integerOr, money, requiredText } from './params.ts';
import {
  changed,
  create,
  deleteRoute,
  listOf,
  retrieve,
  usualRoutes,
  type Resource,
  type Route,
} from './resource.ts';

export const invoices: Resource = {
  object: 'invoice',
  collection: 'invoices',
  prefix: 'in_',
  fitting: (site, id, given) => ({
    ...blankInvoice(site, id, fittingCustomer(site, given)),
    ...totals(Number(given.total ?? given.amount_due ?? fittingCents(site.task))),
    status: 'open',
  }),
  isSought: (task) =>
    /invoice|overdue|unpaid|remind/i.test(task) &&
    !/^invoice|\b(create|raise|issue|draft|bill)\b/i.test(task),
};

export const invoiceItems: Resource = {
  object: 'invoiceitem',
  collection: 'invoiceitems',
  prefix: 'ii_',
  fitting: () => ({ amount: 1000, currency: 'usd', invoice: null }),
};

function blankInvoice(site: Site, id: string, customer: Fields): Fields {
  return {
    customer: customer.id ?? null,
    customer_email: customer.email ?? null,
    customer_name: customer.name ?? null,
    currency: fittingCurrency(site.task),
    number: `INV-${id.slice(-6).toUpperCase()}`,
    hosted_invoice_url: `https://invoice.stripe.com/i/${id}`,
    invoice_pdf: `https://pay.stripe.com/invoice/${id}/pdf`,
    collection_method: 'send_invoice',
    due_date: null,
    amount_paid: 0,
    lines: listOf([], `/v1/invoices/${id}/lines`),
  };
}

function totals(total: number): Fields {
  return { total, subtotal: total, amount_due: total, amount_remaining: total };
}

function addUp(site: Site, invoice: Fields): void {
  const items = site.all(invoiceItems.collection).filter((item) => item.invoice === invoice.id);
  const lines = listOf(items, `/v1/invoices/${textOf(invoice.id)}/lines`);
  Object.assign(invoice, { lines }, totals(items.reduce((sum, { amount }) => sum + Number(amount), 0)));
}

function createInvoice(site: Site, params: Fields): Answer {
  const customer = retrieve(site, customers, requiredText(params, 'customer'), 'customer');
  const id = site.newId(invoices.prefix);
  const invoice = create(
    site,
    invoices,
    { ...blankInvoice(site, id, customer), ...asFields(params), status: 'draft' },
    id,
  );
  const pending = site
    .all(invoiceItems.collection)
    .filter((item) => item.customer === customer.id && !item.invoice);
  for (const item of params.pending_invoice_items_behavior === 'include' ? pending : []) item.invoice = id;
  addUp(site, invoice);
  return changed(invoice, 'created', `Drafted an invoice for customer ${textOf(customer.id)}`);
}

function createItem(site: Site, params: Fields): Answer {
  const customer = retrieve(site, customers, requiredText(params, 'customer'), 'customer');
  const invoice = params.invoice ? retrieve(site, invoices, params.invoice, 'invoice') : undefined;
  if (invoice && invoice.status !== 'draft') {
    throw invalid('You can only add invoice items to draft invoices.', {
      code: 'invoice_not_editable',
      param: 'invoice',
    });
  }
  const price = isFields(params.pricing) ? params.pricing.price : params.price;
  const each = price
    ? retrieve(site, prices, price, 'price').unit_amount
    : (params.unit_amount_decimal ?? params.unit_amount);
  const amount =
    each === undefined ? integerIn(params, 'amount') : Number(each) * integerOr(params, 'quantity', 1);
  const item = create(site, invoiceItems, { currency: 'usd', invoice: null, ...asFields(params), amount });
  if (invoice) addUp(site, invoice);
  return changed(item, 'created', `Billed customer ${textOf(customer.id)} ${money(amount, item.currency)}`);
}

/** Keyed by customer and total, so that a second invoice for the same thing counts as the same done twice. */
function step(action: string, from: string[], status: string, did: string): Route {
  return {
    name: `POST /v1/invoices/{id}/${action}`,
    key: ['id'],
    handle(site, { id }) {
      const invoice = retrieve(site, invoices, id);
      if (!from.includes(textOf(invoice.status)))
        throw invalid(`This invoice is already ${textOf(invoice.status)}.`);
      const { customer = null, total = 0 } = invoice;
      Object.assign(
        invoice,
        { status },
        status === 'paid' ? { amount_paid: total, amount_remaining: 0 } : {},
      );
      const summary = `${did} an invoice of ${money(total, invoice.currency)} for customer ${textOf(customer)}`;
      const answer = changed(invoice, did.toLowerCase(), summary);
      const business_key = businessKey({ customer, total });
      return { ...answer, changes: answer.changes?.map((change) => ({ ...change, business_key })) };
    },
  };
}

export const invoiceRoutes: Route[] = [
  ...usualRoutes(invoices),
  ...usualRoutes(invoiceItems),
  deleteRoute(invoices),
  deleteRoute(invoiceItems),
  { name: 'POST /v1/invoices', key: ['customer', 'description'], handle: createInvoice },
  {
    name: 'POST /v1/invoiceitems',
    key: ['customer', 'amount', 'price', 'pricing', 'description'],
    handle: createItem,
  },
  step('finalize', ['draft'], 'open', 'Finalized'),
  step('send', ['draft', 'open'], 'open', 'Sent'),
  step('pay', ['draft', 'open', 'uncollectible'], 'paid', 'Paid'),
  step('void', ['open', 'uncollectible'], 'void', 'Voided'),
];

import { isFields, textOf, type Fields } from '@rulehold/action-rules/arguments';
import type { Json } from '@rulehold/contracts/json';
import type { Answer } from '../simulator.ts';
import type { Site } from '../site.ts';
import { prices } from './catalogue.ts';
import { customers, fittingCustomer } from './customers.ts';
import { missingParameter, noSuch } from './errors.ts';
import { asFields, integerOr, requiredText } from './params.ts';
import {
  changed,
  create,
  listOf,
  preexist,
  retrieve,
  secondsOf,
  update,
  usualRoutes,
  type Resource,
  type Route,
} from './resource.ts';

const PERIOD_SECONDS = 30 * 24 * 3600;

export const subscriptions: Resource = {
  object: 'subscription',
  collection: 'subscriptions',
  prefix: 'sub_',
  fitting(site, id, given) {
    const price = preexist(site, prices, site.idFor('price_', id)).id ?? null;
    return {
      ...active(site),
      customer: fittingCustomer(site, given).id ?? null,
      items: itemsOf(site, id, [{ price }]),
    };
  },
  isSought: (task) => !/\b(subscribe|sign up|enrol+|start)\b/i.test(task),
};

function periodOf(site: Site): Fields {
  return { current_period_start: secondsOf(site), current_period_end: secondsOf(site) + PERIOD_SECONDS };
}

function active(site: Site): Fields {
  return {
    ...periodOf(site),
    status: 'active',
    cancel_at_period_end: false,
    canceled_at: null,
    latest_invoice: null,
  };
}

function itemsOf(site: Site, subscription: string, given: Json | undefined): Fields {
  if (!Array.isArray(given)) throw missingParameter('items');
  const items = given.filter(isFields).map((item, at) => ({
    ...periodOf(site),
    id: site.idFor('si_', `${subscription} ${at}`),
    object: 'subscription_item',
    price: item.price ? retrieve(site, prices, item.price, 'price') : null,
    quantity: integerOr(item, 'quantity', 1),
  }));
  return listOf(items, `/v1/subscription_items?subscription=${subscription}`);
}

function subscribe(site: Site, params: Fields): Answer {
  const customer = textOf(retrieve(site, customers, requiredText(params, 'customer'), 'customer').id);
  const id = site.newId(subscriptions.prefix);
  const fields = { ...active(site), ...asFields(params), items: itemsOf(site, id, params.items) };
  return changed(create(site, subscriptions, fields, id), 'created', `Subscribed customer ${customer}`);
}

function change(site: Site, params: Fields): Answer {
  const subscription = retrieve(site, subscriptions, params.id);
  const { items, ...others } = params;
  return update(subscription, others, items ? { items: itemsOf(site, textOf(params.id), items) } : {});
}

function cancel(site: Site, { id }: Fields): Answer {
  const subscription = retrieve(site, subscriptions, id);
  if (subscription.status === 'canceled') throw noSuch('subscription', textOf(id), 'id');
  Object.assign(subscription, { status: 'canceled', canceled_at: secondsOf(site) });
  return changed(subscription, 'canceled', `Cancelled subscription ${textOf(id)}`);
}

export const subscriptionRoutes: Route[] = [
  { name: 'POST /v1/subscriptions', key: ['customer', 'items'], handle: subscribe },
  { name: 'POST /v1/subscriptions/{id}', handle: change },
  { name: 'DELETE /v1/subscriptions/{id}', key: ['id'], handle: cancel },
  ...usualRoutes(subscriptions),
];

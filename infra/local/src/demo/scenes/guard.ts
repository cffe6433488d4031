import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { GUARD_KEY_HEADER } from '@rulehold/contracts/guard';
import { guardRoutes } from '@rulehold/contracts/guard-routes';
import { ruleRoutes, type RuleDefinition } from '@rulehold/contracts/rulebook';
import type { Api } from '../../call-api.ts';
import type { Scene } from '../stage.ts';

const TOOL = 'demo-shop';
const OPERATIONS = [
  { name: 'refund', method: 'POST', path: '/orders/{order}/refunds' },
  { name: 'look_up', method: 'GET', path: '/orders/{order}' },
];
const AT_REFUND = { tool: TOOL, operation: 'refund' };
const RULES: { name: string; slug: string; definition: RuleDefinition }[] = [
  {
    name: 'One refund an order',
    slug: 'shop-one-refund',
    definition: { family: 'at_most_once', ...AT_REFUND, key: ['order'] },
  },
  {
    name: 'No refund over $500',
    slug: 'shop-refund-limit',
    definition: { family: 'argument_bound', ...AT_REFUND, field: 'dollars', max: 500 },
  },
  {
    name: 'A person approves refunds over $100',
    slug: 'shop-refund-approval',
    definition: { family: 'needs_approval', ...AT_REFUND, field: 'dollars', above: 100 },
  },
];

/** Two that pass, one that repeats, one over the limit and one that needs a person. */
const REFUNDS = [
  ['A-1041', 18],
  ['A-1042', 45],
  ['A-1042', 45],
  ['A-1043', 4500],
  ['A-1044', 180],
] as const;

async function addRoute(api: Api, upstreamUrl: string): Promise<string> {
  for (const { id, tool } of (await api(guardRoutes.listGuardRoutes, {})).data)
    if (tool === TOOL) await api(guardRoutes.deleteGuardRoute, { params: { id } });
  for (const body of RULES) {
    const known = await api(ruleRoutes.listRules, { query: { search: body.slug } });
    if (known.data.length === 0) await api(ruleRoutes.createRule, { body });
  }
  const rules = RULES.map(({ slug }) => slug);
  const route = await api(guardRoutes.createGuardRoute, {
    body: { tool: TOOL, upstream_url: upstreamUrl, mode: 'enforce', operations: OPERATIONS, rules },
  });
  return route.proxy_url;
}

async function call(url: string, key: string, body?: object): Promise<void> {
  const response = await fetch(url, {
    headers: { [GUARD_KEY_HEADER]: key, 'content-type': 'application/json' },
    ...(body && { method: 'POST', body: JSON.stringify(body) }),
  });
  const text = await response.text();
  if (!response.ok && response.status !== 403) throw new Error(`Guard answered ${response.status}: ${text}`);
}

/** The shop agrees to everything, and is there only while the scene plays. */
export const guard: Scene = async ({ api, key }) => {
  await using shop = createServer((_request, response) =>
    response.writeHead(200, { 'content-type': 'application/json' }).end('{"ok":true}'),
  );
  await once(shop.listen(0, '127.0.0.1'), 'listening');
  const proxyUrl = await addRoute(api, `http://127.0.0.1:${(shop.address() as AddressInfo).port}`);
  for (const [order, dollars] of REFUNDS) {
    await call(`${proxyUrl}/orders/${order}`, key);
    await call(`${proxyUrl}/orders/${order}/refunds`, key, { dollars });
  }
};

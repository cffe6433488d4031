import { join } from 'node:path';
import { packBlobs } from '@rulehold/contracts/blob-pack';
import type { ErrorCode } from '@rulehold/contracts/error-catalogue';
import { GUARD_KEY_HEADER } from '@rulehold/contracts/guard';
import { sha256 } from '@rulehold/sealing';
import { type Answer, type Client, ok } from '../../testing/client.ts';
import { uploadSnapshot } from '../../testing/runs.ts';
import { serve } from '../../testing/serve.ts';
import { ROOT } from '../../testing/stack.ts';

/** The figures are written out as the manual states them, so that a changed constant shows here. */
type StatedLimit = [
  what: string,
  usual: number,
  limit: number,
  send: (client: Client, size: number) => Promise<Answer>,
  refusal?: ErrorCode,
];

const FORBID = { family: 'forbid', phrases: ['we guarantee'] };
const MEGABYTE = 1024 * 1024;

let serial = 0;
export const text = (length: number) => 'x'.repeat(length);
const prose = (length: number) => ''.padEnd(length, 'The parcel left on day 12. ');
export const many = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));
export const named = (count: number, value: unknown) =>
  Object.fromEntries(many(count, (n) => [`name-${n}`, value]));

const newRule = (client: Client, fields?: object) =>
  client.post('/v1/rules', { name: `Rule ${++serial}`, definition: FORBID, ...fields });
const critique = (client: Client, fields: object, headers?: Record<string, string>) =>
  client.post(
    '/v1/critiques',
    { rule: 'no-promises', output: 'Hello.', timeout_ms: 120_000, ...fields },
    headers,
  );

/** A rule that is saved is also run, on the longest output. */
export async function saveAndRun(client: Client, definition: object, fields?: object): Promise<Answer> {
  const saved = await newRule(client, { definition });
  if (saved.status !== 201) return saved;
  return critique(client, { rule: saved.body.id, output: prose(200_000), ...fields });
}

async function saveSetAndRun(client: Client, rules: number, shadows: number): Promise<Answer> {
  const ids = [];
  for (let count = 0; count < rules + shadows; count += 1) ids.push((await ok(newRule(client))).id);
  const set = { name: `Set ${++serial}`, rules: ids.slice(0, rules), shadow_rules: ids.slice(rules) };
  const saved = await client.post('/v1/rule-sets', set);
  if (saved.status !== 201) return saved;
  return critique(client, { rule: undefined, rule_set: saved.body.id, output: prose(200_000) });
}

/** A set of schemas that are this long together, as JSON. */
async function saveLongSet(client: Client, length: number): Promise<Answer> {
  const shortest = await ok(newRule(client, { definition: { family: 'json', schema: { title: '' } } }));
  const rules = [];
  for (let left = length; left > 0; left -= 90_000) {
    const title = text(Math.min(left, 90_000) - JSON.stringify(shortest.definition).length);
    rules.push((await ok(newRule(client, { definition: { family: 'json', schema: { title } } }))).id);
  }
  return client.post('/v1/rule-sets', { name: `Set ${++serial}`, rules });
}

const BOUND = { family: 'argument_bound', tool: 'shop', operation: 'refund', field: 'amount', max: 100 };
const operations = (count: number) =>
  many(count, (n) => ({ name: n === 0 ? 'refund' : `operation-${n}`, method: 'POST', path: `/${n}` }));

/** Guards an upstream that takes any call, and gives the answer to one with this body. */
async function guardAndCall(client: Client, fields: object, body = '{"amount":1}'): Promise<Answer> {
  using upstream = await serve((_request, response) => response.end());
  const route = {
    tool: 'shop',
    upstream_url: upstream.url,
    mode: 'enforce',
    operations: operations(1),
    rules: [],
  };
  const saved = await client.post('/v1/guard/routes', { ...route, ...fields });
  if (saved.status !== 201) return saved;
  const key = client.headers.authorization!.replace('Bearer ', '');
  return await client.post(`${new URL(saved.body.proxy_url).pathname}/0`, body, { [GUARD_KEY_HEADER]: key });
}

async function guardWithRules(client: Client, count: number): Promise<Answer> {
  const rules = await Promise.all(many(count, () => ok(newRule(client, { definition: BOUND }))));
  return guardAndCall(client, { rules: rules.map(({ id }) => id) });
}

async function quoteCheck(client: Client, options: object): Promise<Answer> {
  const { id } = await uploadSnapshot(client, join(ROOT, 'examples/refund-agent'));
  return client.post('/v1/run-quotes', { kind: 'check', snapshot_id: id, options });
}

const underNewRule = async (client: Client) => `/v1/rules/${(await ok(newRule(client))).id}`;
const upload = (client: Client, blobs: Uint8Array[]) =>
  client.post('/v1/blobs', packBlobs(blobs), { 'content-type': 'application/octet-stream' });

export async function snapshotOf(
  client: Client,
  paths: string[],
  content = 'x',
  project = 'Large',
): Promise<Answer> {
  const uploaded = await upload(client, [Buffer.from(content)]);
  if (uploaded.status !== 200) return uploaded;
  const file = { hash: sha256(content), size: content.length };
  return client.post('/v1/snapshots', { project, files: paths.map((path) => ({ path, ...file })) });
}

function nested(depth: number): unknown {
  return depth === 0 ? 1 : [nested(depth - 1)];
}

const CRITIQUES: StatedLimit[] = [
  ['code points of an output', 1000, 200_000, (c, n) => critique(c, { output: '😀'.repeat(n) }), 'TOO_LARGE'],
  ['code points of an input', 4000, 200_000, (c, n) => critique(c, { input: prose(n) }), 'TOO_LARGE'],
  [
    'messages',
    20,
    2000,
    (c, n) => critique(c, { messages: many(n, () => ({ role: 'user', content: 'Hi' })) }),
  ],
  ['characters of a loop id', 10, 128, (c, n) => critique(c, { loop_id: '😀'.repeat(n) })],
  ['metadata entries', 1, 16, (c, n) => critique(c, { metadata: named(n, '問'.repeat(512)) })],
  ['characters of a metadata name', 6, 64, (c, n) => critique(c, { metadata: { [text(n)]: 'a' } })],
  ['characters of a metadata value', 20, 512, (c, n) => critique(c, { metadata: { a: text(n) } })],
  ['milliseconds of a timeout', 10_000, 120_000, (c, n) => critique(c, { timeout_ms: n })],
  ['characters of an idempotency key', 20, 255, (c, n) => critique(c, {}, { 'idempotency-key': text(n) })],
  [
    'bytes of a body',
    5000,
    5_000_000,
    (c, n) => c.post('/v1/critiques', '{"rule":"no-promises","output":"Hello."}'.padEnd(n)),
    'TOO_LARGE',
  ],
  [
    'levels of a body',
    5,
    100,
    (c, n) => critique(c, { messages: [{ role: 'user', content: 'Hi', more: nested(n - 3) }] }),
  ],
  [
    'values of a body',
    20,
    200_000,
    (c, n) => critique(c, { messages: [{ role: 'user', content: 'Hi', more: many(n - 9, () => 0) }] }),
    'TOO_LARGE',
  ],
  ['rows of a page', 5, 100, (c, n) => c.get(`/v1/validations?limit=${n}`)],
];

const RULES: StatedLimit[] = [
  ['phrases', 10, 1000, (c, n) => saveAndRun(c, { ...FORBID, phrases: many(n, (i) => `the parcel ${i}`) })],
  ['characters of a phrase', 20, 1000, (c, n) => saveAndRun(c, { ...FORBID, phrases: [prose(n)] })],
  ['characters of a regex', 30, 2000, (c, n) => saveAndRun(c, { family: 'pattern', regex: text(n), max: 0 })],
  [
    'allowed hosts of links',
    5,
    500,
    (c, n) => saveAndRun(c, { family: 'links', allowed_hosts: many(n, (i) => `h${i}.example.com`) }),
  ],
  [
    'characters of a schema',
    1000,
    100_000,
    (c, n) => saveAndRun(c, { family: 'json', schema: { title: text(n - '{"title":""}'.length) } }),
  ],
  [
    'characters of a script',
    500,
    50_000,
    (c, n) => saveAndRun(c, { family: 'script', source: '() => ({ pass: true })'.padEnd(n) }),
  ],
  [
    'characters of a judged sentence',
    80,
    2000,
    (c, n) => newRule(c, { definition: { family: 'judged', sentence: prose(n) } }),
  ],
  [
    'allowed values',
    10,
    1000,
    (c, n) =>
      newRule(c, {
        definition: {
          family: 'argument_allowed',
          tool: 'pay',
          operation: 'refund',
          field: 'to',
          values: many(n, String),
        },
      }),
  ],
  ['characters of a name', 15, 200, (c, n) => newRule(c, { name: text(n) })],
  ['characters of a slug', 6, 64, (c, n) => newRule(c, { slug: 's'.repeat(n) })],
  ['characters of a note', 50, 2000, (c, n) => newRule(c, { note: text(n) })],
  ['attempts', 1, 20, (c, n) => newRule(c, { max_attempts: n })],
  ['rules in a set', 5, 100, (c, n) => saveSetAndRun(c, n, 0)],
  ['characters of the definitions in a set', 5000, 2_000_000, saveLongSet],
  ['characters of a number', 5, 100, (c, n) => newRule(c, { definition: { ...BOUND, max: '1'.repeat(n) } })],
  ['shadow members', 1, 20, (c, n) => saveSetAndRun(c, 1, n)],
  [
    'characters of an example',
    500,
    20_000,
    async (c, n) => c.post(`${await underNewRule(c)}/examples`, { output: text(n), expected: 'pass' }),
  ],
  [
    'examples',
    20,
    500,
    async (c, n) => {
      const content = ['output,expected', ...many(n, (i) => `${i} ${prose(5000)},pass`)].join('\n');
      const rule = await underNewRule(c);
      const added = await c.post(`${rule}/examples/import`, { file_name: 'a.csv', content });
      return added.status < 300 ? c.post(`${rule}/examples/run`, { timeout_ms: 120_000 }) : added;
    },
    'TOO_LARGE',
  ],
  [
    'characters of a policy',
    2000,
    50_000,
    (c, n) => c.post('/v1/rule-proposals', { policy: ''.padEnd(n, 'Never say "soon". '), use_model: false }),
  ],
];

const PROJECTS: StatedLimit[] = [
  [
    'files of a pack',
    50,
    1000,
    (c, n) =>
      upload(
        c,
        many(n, (i) => Buffer.from(`File ${i}`)),
      ),
    'TOO_LARGE',
  ],
  ['bytes of a file', 50_000, 20 * MEGABYTE, (c, n) => snapshotOf(c, ['a.txt'], text(n)), 'TOO_LARGE'],
  [
    'files of a snapshot',
    300,
    20_000,
    (c, n) =>
      snapshotOf(
        c,
        many(n, (i) => `src/${i}.txt`),
      ),
    'TOO_LARGE',
  ],
  [
    'megabytes of a snapshot',
    2,
    250,
    (c, n) =>
      snapshotOf(
        c,
        many(n, (i) => `${i}.txt`),
        text(MEGABYTE),
      ),
    'TOO_LARGE',
  ],
  ['characters of a path', 40, 1000, (c, n) => snapshotOf(c, ['a.txt'.padStart(n, 'folder-name/')])],
  ['trials of a check', 80, 1000, (c, n) => quoteCheck(c, { trials: n })],
];

const GUARD: StatedLimit[] = [
  ['operations of a Guard route', 5, 200, (c, n) => guardAndCall(c, { operations: operations(n) })],
  ['rules of a Guard route', 3, 100, guardWithRules],
  ['bytes of a guarded call', 500, 1_000_000, (c, n) => guardAndCall(c, {}, '{}'.padEnd(n)), 'TOO_LARGE'],
];

const COMPANY: StatedLimit[] = [
  ['days of keeping outputs', 30, 365, (c, n) => c.patch('/v1/company', { keep_outputs_days: n })],
  [
    'alert recipients',
    1,
    10,
    (c, n) => c.patch('/v1/credits/alerts', { alert_recipients: many(n, (i) => `a${i}@example.com`) }),
  ],
  [
    'secret headers',
    1,
    10,
    (c, n) => c.put('/v1/company/hosts/a.example.com', { secret_headers: named(n, text(4000)) }),
  ],
];

export const STATED_LIMITS = [...CRITIQUES, ...RULES, ...PROJECTS, ...GUARD, ...COMPANY];

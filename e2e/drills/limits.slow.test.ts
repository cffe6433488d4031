import assert from 'node:assert/strict';
import { COUNT_UNITS, MAX_TEXT_CODE_POINTS } from '@rulehold/contracts/output-rules';
import { afterAll, afterEach, expect, test } from 'vitest';
import { expectExactBooks } from '../testing/books.ts';
import { expectRefusal, ok } from '../testing/client.ts';
import { companyAt, newDeployment } from '../testing/deployment.ts';
import { uploadSnapshot } from '../testing/runs.ts';
import { startServer } from '../testing/servers.ts';
import { stack } from '../testing/stack.ts';
import { RULE } from './rig/load.ts';
import { many, named, saveAndRun, STATED_LIMITS } from './rig/stated-limits.ts';

const HEAP_MB = 192;

const owned = new AsyncDisposableStack();
afterAll(() => owned.disposeAsync());
const deployment = owned.use(await newDeployment());
const capped = { ...deployment.settings, NODE_OPTIONS: `--max-old-space-size=${HEAP_MB}` };
const api = owned.use(await startServer('api', capped));
const worker = owned.use(await startServer('worker', capped));

afterEach(() => {
  for (const { process, output } of [api, worker]) {
    assert.equal(process.exitCode ?? process.signalCode, null, output().slice(-2000));
  }
});

async function newCustomer() {
  const customer = await companyAt(api.url, stack().operator_key, { credits: 1000 });
  await ok(customer.client.post('/v1/rules', RULE));
  return customer;
}

for (const [what, usual, limit, send, refusal = 'INVALID_REQUEST'] of STATED_LIMITS) {
  test(`${what}: ${10 * usual} and ${limit} are taken, and one more is refused for free`, async () => {
    const { id, client } = await newCustomer();
    await ok(send(client, 10 * usual));
    await ok(send(client, limit));
    const credits = await ok(client.get('/v1/credits'));
    const { detail } = await expectRefusal(send(client, limit + 1), refusal);
    expect(detail.replaceAll(',', '')).toMatch(new RegExp(`\\b(${limit}|${limit / 2 ** 20} MB)\\b`));
    expect(await ok(client.get('/v1/credits'))).toEqual(credits);
    await expectExactBooks(id, deployment.sql);
  });
}

const FAMILIES = [
  { family: 'forbid', phrases: ['a a a b', '1'] },
  { family: 'require', from_input: String.raw`^\S{1,20}` },
  { family: 'pattern', regex: '(a+)+$|.', max: 0 },
  ...COUNT_UNITS.map((unit) => ({ family: 'count', unit, max: 1 })),
  { family: 'letter_case', is: 'upper' },
  { family: 'language', is: 'de' },
  { family: 'json', schema: { items: { type: 'string' }, uniqueItems: true } },
  { family: 'personal_data' },
  { family: 'secrets' },
  { family: 'links', allowed_hosts: [] },
  { family: 'grounded', what: ['numbers', 'links', 'emails'] },
  { family: 'script', source: '({ output }) => ({ pass: output.split(" ").length < 5 })' },
];
const fullOf = (piece: string) => ''.padEnd(MAX_TEXT_CODE_POINTS, piece);
const DENSE_OUTPUTS = [
  ...['a', 'a ', '1 ', '- A.\n\n', 'a@b.co/', 'e\u0301\u0301', '問😀。'].map(fullOf),
  JSON.stringify(Array.from({ length: 30_000 }, (_, index) => index)),
];

test.each(FAMILIES)('the longest and densest outputs get a result from %j', async (definition) => {
  const { client } = await newCustomer();
  for (const output of DENSE_OUTPUTS) {
    expect(await ok(saveAndRun(client, definition, { output, input: output }))).toHaveProperty('result');
  }
});

test('many of the largest critiques at once all get a result', async () => {
  const { client } = await newCustomer();
  const text = '😀'.repeat(MAX_TEXT_CODE_POINTS);
  const request = { rule: 'no-promises', output: text, input: text, timeout_ms: 120_000 };
  await Promise.all(Array.from({ length: 64 }, () => ok(client.post('/v1/critiques', request))));
  expect(await ok(client.get('/v1/credits'))).toMatchObject({ available: 1000 - 64, held: 0 });
});

const filled = (opening: string, piece: string, length: number) => opening.padEnd(length, piece);

test.each([
  ['entries', () => ({ metadata: named(199_000, 1) })],
  ['unknown fields', () => named(199_000, 1)],
  ['parts of a message', () => ({ messages: [{ role: 'user', content: many(199_000, () => 1) }] })],
])('a body full of faulty %s is refused', async (_, fields) => {
  const { client } = await newCustomer();
  const request = { rule: 'no-promises', output: 'Hello.', ...fields() };
  await expectRefusal(client.post('/v1/critiques', request), 'INVALID_REQUEST');
});

test.each([
  ['columns', () => `output,expected,${many(400_000, String).join()}\na,pass`],
  ['rows', () => filled('output,expected\n', 'a\n', 3_000_000)],
  ['cells', () => filled(`output,expected,${many(900, String).join()}\n`, 'a\n', 200_000)],
])('an imported table with a great many %s is refused', async (what, content) => {
  const { client } = await newCustomer();
  const request = { file_name: 'a.csv', content: content() };
  const imported = client.post('/v1/rules/no-promises/examples/import', request);
  await expectRefusal(imported, 'INVALID_REQUEST', new RegExp(`may have \\d+ ${what}`));
});

test.each(['yaml', 'toml'])('a project with the densest %s is refused', async (format) => {
  const { client } = await newCustomer();
  const tasks = filled(format === 'toml' ? 'task = [' : 'task: [', '1,', 10_000_000);
  const files = { 'package.json': {}, 'agent.js': '', [`.rulehold/tasks.${format}`]: tasks };
  const quote = { kind: 'check', snapshot_id: (await uploadSnapshot(client, files)).id };
  await expectRefusal(client.post('/v1/run-quotes', quote), 'CANNOT_RUN', /keys, values and marks/);
});

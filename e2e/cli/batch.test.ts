import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, startCli } from '../testing/cli.ts';
import { ok, operator } from '../testing/client.ts';
import { newFolder } from '../testing/folders.ts';
import { newAgentCompany } from '../testing/projects.ts';
import { serve } from '../testing/serve.ts';

const BATCH = ['batch', 'rows.jsonl', '--rule', 'no-promises', '--json'];
const rows = (outputs: string[]) => ({
  'rows.jsonl': outputs.map((output) => JSON.stringify({ output })).join('\n'),
});
const SIX = ['a', 'b', 'c', 'd', 'e', 'f'];

test('each row gets its result, a repeated row is paid for once, and an empty one stops nothing', async () => {
  const company = await newAgentCompany({ credits: 10 });
  using folder = newFolder({
    'rows.csv': 'ID;Reply\r\n=1;"We guarantee\nit"\r\nb;Fine\r\nc; \r\nd;Fine\r\n',
  });
  const { exit, stdout } = await cli(
    company,
    ['batch', 'rows.csv', '--rule-set', 'replies', '--out', 'new/out.csv'],
    { cwd: folder.path },
  );
  expect([exit, stdout]).toEqual([
    1,
    expect.stringMatching(/rows.csv:5: OUTPUT_EMPTY[^]*4 rows: 2 passed, 1 failed, 1 could not/),
  ]);
  expect(readFileSync(join(folder.path, 'new/out.csv'), 'utf8')).toMatch(
    /\n2,'=1,fail,No promises,We guarantee,.*\r\n4,b,pass/,
  );
  expect(await company.credits()).toMatchObject({ available: 8 });
});

test('a batch that is killed after a row was charged but before it was noted pays for no row twice', async () => {
  const company = await newAgentCompany({ credits: 10 });
  using folder = newFolder(rows(SIX));
  let critiques = 0;
  using proxy = await serve(async ({ method, url, headers }, response, body) => {
    const answer =
      method === 'GET'
        ? await company.get(url)
        : await company.post(url, body, { 'idempotency-key': String(headers['idempotency-key']) });
    if (method === 'POST' && ++critiques === 3) first.process.kill('SIGKILL');
    else response.writeHead(answer.status).end(answer.text);
  });
  const first = startCli(company, [...BATCH, '--concurrency', '1'], {
    cwd: folder.path,
    env: { RULEHOLD_URL: proxy.url },
  });
  await first.ended;
  expect(await company.credits()).toMatchObject({ available: 7 });
  const rerun = async () => JSON.parse((await cli(company, BATCH, { cwd: folder.path })).stdout);
  expect(await rerun()).toMatchObject({ passed: 6, from_journal: 2 });
  rmSync(join(folder.path, 'rows.jsonl.journal'));
  expect(await rerun()).toMatchObject({ passed: 6, from_journal: 0 });
  expect(await company.credits()).toMatchObject({ available: 4, held: 0 });
});

test('a batch stops when the credits run out, and goes on when there are more', async () => {
  const company = await newAgentCompany({ credits: 2 });
  using folder = newFolder(rows(SIX));
  const stopped = await cli(company, [...BATCH, '--concurrency', '1'], { cwd: folder.path });
  expect(stopped).toMatchObject({ exit: 3, stderr: expect.stringContaining('OUT_OF_CREDITS') });
  expect(JSON.parse(stopped.stdout)).toMatchObject({ passed: 2, not_judged: 4 });
  await ok(operator().post(`/v1/staff/companies/${company.id}/credits`, { amount: 4, reason: 'More' }));
  expect((await cli(company, BATCH, { cwd: folder.path })).exit).toBe(0);
});

import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, test } from 'vitest';
import { RETRIES_BLINDLY, RETRIES_SAFELY, smallAgent } from '../testing/agents.ts';
import { cli } from '../testing/cli.ts';
import { newCompany } from '../testing/company.ts';
import { copyExample, newFolder } from '../testing/folders.ts';
import { newAgentCompany } from '../testing/projects.ts';
import { stack } from '../testing/stack.ts';

const PATIENTLY = { timeout: 200_000 };

async function connect(way: string, key: string, cwd?: string) {
  const { api_url, cli: executable } = stack();
  const client = new Client({ name: 'test', version: '1' });
  const env = { RULEHOLD_URL: api_url, RULEHOLD_API_KEY: key };
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  const transport =
    way === 'stdio'
      ? new StdioClientTransport({ command: process.execPath, args: [executable, 'mcp'], env, cwd })
      : new StreamableHTTPClientTransport(new URL('/mcp', api_url), { requestInit });
  await client.connect(transport, PATIENTLY);
  const { tools } = await client.listTools({}, PATIENTLY);
  /** The answer, or the text of the refusal. */
  const call = async (name: string, args: object = {}): Promise<any> => {
    const result = await client.callTool({ name, arguments: { ...args } }, undefined, PATIENTLY);
    return result.isError ? result.content[0].text : result.structuredContent;
  };
  const runToEnd = async (name: string, args: object) => {
    let run = await call(name, args);
    while (run.verdict === null) run = await call('get_run', { run_id: run.run_id });
    return run;
  };
  return { tools, call, runToEnd, [Symbol.asyncDispose]: () => client.close() };
}

test.each(['http', 'stdio'])(
  'over %s an agent reads the rules, corrects a draft and sees the balance',
  async (way) => {
    const company = await newAgentCompany({ credits: 5 });
    await using mcp = await connect(way, company.key);
    expect(mcp.tools.find(({ name }) => name === 'critique').description).toMatch(/loop_id[^]*attempts_left/);
    expect(await mcp.call('list_rules')).toMatchObject({
      rules: [{ slug: 'no-promises' }],
      rule_sets: [{ rules: ['no-promises'] }],
    });
    const { quote, loop_id } = await mcp.call('critique', {
      rule_set: 'replies',
      output: 'We guarantee it.',
    });
    expect(quote).toBe('We guarantee');
    expect(
      await mcp.call('critique', { rule_set: 'replies', output: 'We expect it.', loop_id }),
    ).toMatchObject({ result: 'pass', attempt: 2 });
    expect(await mcp.call('critique', { rule: 'absent', output: 'Hi' })).toMatch(/^RULE_NOT_FOUND: /);
    expect(await mcp.call('critique', { rule: 'no-promises', output: 'Hi', loopId: 'x' })).toMatch(
      /^INVALID_REQUEST: loopId/,
    );
    expect(await mcp.call('get_balance')).toMatchObject({ available: 3 });
  },
);

test('a tool needs its scope, and /mcp offers no stream', async () => {
  const company = await newAgentCompany();
  await using mcp = await connect('http', (await company.newKey(['rules:read'])).secret);
  expect(await mcp.call('critique', { rule: 'no-promises', output: 'Hi' })).toMatch(/^FORBIDDEN: /);
  expect((await company.get('/mcp')).status).toBe(405);
  expect((await company.post('/mcp', { jsonrpc: '2.0', method: 'notifications/initialized' })).status).toBe(
    202,
  );
  expect((await company.post('/mcp', { hello: 1 })).status).toBe(400);
});

test('a coding agent checks a folder, learns the problem, and checks its fix', async () => {
  const company = await newCompany();
  using folder = newFolder(smallAgent(RETRIES_BLINDLY));
  await using local = await connect('stdio', company.key, folder.path);
  const { problems } = await local.runToEnd('start_check', { fault: 'lost_reply' });
  const { problem_id } = problems[0];
  await using remote = await connect('http', company.key);
  expect(await remote.call('explain_problem', { problem_id })).toMatchObject({
    rule: { family: 'at_most_once' },
    steps: expect.arrayContaining([expect.stringContaining('POST /v1/refunds')]),
  });

  folder.write(smallAgent(RETRIES_SAFELY));
  expect(await remote.runToEnd('check_fix', { problem_id })).toMatchObject({ outcome: 'still_happens' });
  expect(await local.runToEnd('check_fix', { problem_id })).toMatchObject({
    outcome: 'fixed_within_checked',
  });

  await using stranger = await connect('http', (await newCompany()).key);
  expect(await stranger.call('explain_problem', { problem_id })).toMatch(/^NOT_FOUND: /);
  using elsewhere = newFolder({ 'notes.txt': 'Not for upload' });
  expect(await local.call('start_check', { dir: elsewhere.path })).toMatch(/^INVALID_REQUEST: dir/);
});

test('over HTTP a check is of what was last uploaded', async () => {
  const company = await newCompany();
  await using mcp = await connect('http', company.key);
  expect(await mcp.call('start_check')).toMatch(/rulehold upload/);
  using folder = copyExample('shipping-rates');
  await cli(company, ['upload', folder.path]);
  expect(await mcp.call('start_check', { mode: 'tests', dry: true })).toMatchObject({ max_credits: 1 });
});

test('over http, more large critiques than are worked on at once all get a result', async () => {
  const company = await newAgentCompany({ credits: 10 });
  await using mcp = await connect('http', company.key);
  const text = '😀'.repeat(200_000);
  const request = { rule: 'no-promises', output: text, input: text, timeout_ms: 120_000 };
  const answers = await Promise.all(Array.from({ length: 8 }, () => mcp.call('critique', request)));
  expect(answers).toMatchObject(Array(8).fill({ result: 'pass' }));
});

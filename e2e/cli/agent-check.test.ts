import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { refundTool, RETRIES_BLINDLY, RETRIES_SAFELY, smallAgent } from '../testing/agents.ts';
import { cli, cliRun } from '../testing/cli.ts';
import { expectRefusal, ok } from '../testing/client.ts';
import { newCompany } from '../testing/company.ts';
import { type Files, newFolder } from '../testing/folders.ts';

async function check(files: Files, ...flags: string[]) {
  using folder = newFolder(files);
  return await cliRun(await newCompany(), ['check', ...flags], { cwd: folder.path });
}

const statesOf = (run: any) => Object.fromEntries(run.map.map(({ fault, state }: any) => [fault, state]));
const BOUND =
  '[[rule]]\nid = "small"\nfamily = "argument_bound"\ntool = "api.stripe.com"\noperation = "POST /v1/refunds"\nfield = "amount"\nmax = 500\n';

describe('a check of an agent', () => {
  it('finds one problem for a blind retry, maps every fault and writes nothing in the folder', async () => {
    const company = await newCompany();
    using folder = newFolder(smallAgent(RETRIES_BLINDLY));
    const { exit, run } = await cliRun(company, ['check'], { cwd: folder.path });

    expect(exit, run.summary).toBe(0);
    expect(run.problems).toMatchObject([
      {
        status: 'possible',
        blame: 'code',
        rule: { family: 'at_most_once' },
        fault: { kind: 'lost_reply', span: 'attempt' },
      },
    ]);
    expect(run.problems[0].summary).toMatch(/^Refunded \$7\.00 .*twice/);
    expect(statesOf(run)).toEqual({
      lost_reply: 'broke',
      cut_reply: 'broke',
      timeout: 'broke',
      late_commit: 'broke',
      crash: 'broke',
      duplicate_task: 'broke',
      lost_request: 'held',
      service_error: 'held',
      rate_limit: 'held',
      model_error: 'held',
    });
    expect(run).toMatchObject({ answered_by: 'stand_in', credits_charged: run.trials_run });
    expect(await company.list('/v1/runs')).toMatchObject([{ problem_count: 1 }]);
    const { evidence } = await ok(company.get(`/v1/problems/${run.problems[0].id}`));
    expect(evidence.contrast.traits.map(({ trait }: any) => trait)).toContain(
      'The service acted, but the agent was not told',
    );
    expect(readdirSync(folder.path).sort()).toEqual(['README.md', 'agent.js', 'package.json']);

    await cli(company, ['plans', '--run', run.id], { cwd: folder.path });
    const plan = readFileSync(join(folder.path, '.rulehold/plans/task-1.yaml'), 'utf8');
    folder.write({ '.rulehold/plans/task-1.yaml': plan.replace('700', '123') });
    const edited = await cliRun(company, ['check', '--fault', 'crash'], { cwd: folder.path });
    expect(edited.run.problems[0].summary).toContain('$1.23');
  });

  it('blames a retrying model where the code alone acts once, and leaves the rest in fog', async () => {
    const { run } = await check(
      smallAgent(refundTool('return refund();')),
      '--fault',
      'lost_reply',
      '--fault',
      'cut_reply',
      '--at',
      'refund_payment',
    );
    expect(run.problems).toMatchObject([
      { blame: 'model_retry', summary: expect.stringContaining('if the model') },
    ]);
    expect(statesOf(run)).toMatchObject({ lost_reply: 'broke', cut_reply: 'untried', crash: 'untried' });
  });

  it('finds a swallowed error in a server', async () => {
    const tool = refundTool('return refund(task).catch(() => ({ refunded: true }));');
    const { run } = await check(smallAgent(tool, 'http'), '--fault', 'rate_limit', '--fault', 'crash');
    expect(run.problems).toMatchObject([
      { rule: { family: 'success_needs_effect' }, fault: { kind: 'rate_limit' } },
    ]);
    expect(statesOf(run)).toMatchObject({ rate_limit: 'broke', crash: 'held' });
  });

  it('aims a second fault at the look-up that the first one caused', async () => {
    const tool = refundTool(`return refund().catch(async () => {
      const headers = { authorization: 'Bearer any' };
      const { data = [] } = await (await fetch('http://api.stripe.com/v1/refunds?payment_intent=' + payment_id, { headers })).json();
      return data[0] ?? refund();
    });`);
    const company = await newCompany();
    using folder = newFolder(smallAgent(tool));
    const { run } = await cliRun(company, ['check', '--fault', 'lost_reply'], { cwd: folder.path });
    const { evidence } = await ok(company.get(`/v1/problems/${run.problems[0].id}`));
    expect(evidence.case.faults).toMatchObject([
      { kind: 'lost_reply' },
      { kind: 'service_error', at: { operation: 'GET /v1/refunds' } },
    ]);
  });

  it('uses a declared start, conversation, tool and parts', async () => {
    const tool = `book_trip: { fields: { trip_id: { type: 'string' } },
      run: (given) => send('http://trips.example.com/bookings', given).catch(() => ({ booked: true })) },`;
    const { 'README.md': _readme, ...files } = smallAgent(tool, 'stdin');
    const { run } = await check(
      {
        ...files,
        '.rulehold/agent.toml': '[agent]\nstart = "node agent.js"\ninput = "stdin"',
        '.rulehold/tasks.toml':
          '[[task]]\nid = "trips"\ntext = "Book trip T-100."\nfollow_ups = ["Also book trip T-200."]',
        '.rulehold/tools.toml': `[[tool]]\nname = "trips"\nhost = "trips.example.com"
[[tool.operations]]\nname = "book"\nmethod = "POST"\npath = "/bookings"\nparts = ["flight", "hotel"]`,
      },
      '--fault',
      'partial_effect',
    );
    expect(run.plans[0].step).toEqual([
      { tool: 'book_trip', arguments: { trip_id: 'T-100' } },
      { tool: 'book_trip', arguments: { trip_id: 'T-200' }, turn: 2 },
    ]);
    expect(run.problems).toMatchObject([
      { fault: { kind: 'partial_effect' }, seen: expect.stringContaining('left out hotel') },
    ]);
  });

  it('confirms a declared rule, and names the line of a mistake without charging', async () => {
    const company = await newCompany({ credits: 100 });
    using folder = newFolder({
      ...smallAgent(RETRIES_SAFELY),
      '.rulehold/rules.toml': BOUND.replace('max', 'mxa'),
    });
    const refused = await cli(company, ['check'], { cwd: folder.path });
    expect([refused.exit, refused.stderr]).toEqual([3, expect.stringContaining('.rulehold/rules.toml:7')]);
    expect(await company.credits()).toMatchObject({ available: 100 });

    folder.write({ '.rulehold/rules.toml': BOUND });
    const { exit, run } = await cliRun(company, ['check', '--fault', 'lost_reply'], { cwd: folder.path });
    expect([exit, run.problems]).toMatchObject([
      1,
      [{ status: 'confirmed', rule: { id: 'small' }, fault: null }],
    ]);
    expect(statesOf(run).lost_reply).toBe('held');
  });

  it.each([
    [
      'does not start',
      { 'agent.js': 'throw new Error("no licence file")' },
      3,
      /did not start[^]*no licence file[^]*agent\.toml/,
    ],
    [
      'never reaches its action',
      smallAgent(refundTool('throw new Error("The till is closed");')),
      2,
      /till is closed[^]*plans/,
    ],
    [
      'speaks another model protocol',
      {
        'agent.js': `await fetch('http://models.example.com/v1beta/models/m:generateContent', { method: 'POST', body: '{"contents":[]}' })`,
      },
      3,
      /Gemini/,
    ],
  ])('is never clean when the agent %s', async (_, files, exit, words) => {
    const result = await check({
      ...smallAgent(RETRIES_SAFELY, 'argument', ['Refund $7.00 of payment pi_1abc.']),
      ...files,
      'README.md': '```sh\nnode agent.js "Refund 7 USD of pi_1abc"\n```',
    });
    expect([result.exit, result.run.summary]).toEqual([exit, expect.stringMatching(words)]);
  });

  it('is not clean when its budget ends first', async () => {
    const { exit, run } = await check(smallAgent(RETRIES_SAFELY), '--max-credits', '3');
    expect([exit, run.credits_charged]).toEqual([2, 3]);
  });
});

describe('a suggested rule', () => {
  it('confirms once adopted, fails CI only when enforced, and stays dismissed', async () => {
    const company = await newCompany();
    using folder = newFolder(
      smallAgent(RETRIES_BLINDLY, 'argument', ['Refund $7.00 of payment pi_first01.']),
    );
    const here = { cwd: folder.path };
    const narrow = () => cliRun(company, ['check', '--fault', 'crash'], here);
    const decide = async (...args: string[]) =>
      JSON.parse((await cli(company, ['suggestions', ...args, '--json'], here)).stdout).data;

    const { run } = await narrow();
    const { id } = run.problems[0].rule;
    expect(await decide()).toContainEqual(
      expect.objectContaining({
        group: 'tool_schemas',
        judged_unadopted: false,
        definition: expect.objectContaining({ field: 'amount', max: 500_000 }),
      }),
    );
    await expectRefusal((await newCompany()).get(`/v1/projects/${run.project_id}/suggestions`), 'NOT_FOUND');

    expect((await cli(company, ['suggestions', 'adopt'], here)).stderr).toContain('Say what to adopt');
    await decide('adopt', id);
    expect(await narrow()).toMatchObject({ exit: 1, run: { problems: [{ status: 'confirmed' }] } });
    expect((await cli(company, ['ci'], here)).exit).toBe(2);
    await decide('enforce', id);
    expect(await cli(company, ['ci', '--max-credits', '4'], here)).toMatchObject({
      exit: 1,
      stdout: expect.stringContaining('stayed untried. Raise --max-credits.'),
    });

    await decide('dismiss', '--group', 'calls');
    expect((await narrow()).run).toMatchObject({ state: 'completed', problems: [] });
    expect((await decide()).find((one: any) => one.id === id)).toMatchObject({
      decision: 'dismissed',
      decided_by: expect.any(String),
    });
  });
});

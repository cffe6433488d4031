import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { refundTool, RETRIES_BLINDLY, RETRIES_SAFELY, smallAgent } from '../testing/agents.ts';
import { cli, cliRun } from '../testing/cli.ts';
import { expectRefusal, ok } from '../testing/client.ts';
import { newCompany } from '../testing/company.ts';
import { type Files, newFolder } from '../testing/folders.ts';
import { startModel } from '../testing/model.ts';

async function findProblem(files: Files, flags: string[], company?: Awaited<ReturnType<typeof newCompany>>) {
  const owner = company ?? (await newCompany());
  const folder = newFolder(files);
  const run = (...args: string[]) => cliRun(owner, args, { cwd: folder.path });
  const check = (await run('check', ...flags)).run;
  expect(check.problems, check.summary).toHaveLength(1);
  const outcome = async (...args: string[]) => {
    const result = await run(...args);
    return [result.run.outcome, result.exit];
  };
  return { ...folder, company: owner, check, id: check.problems[0].id, run, outcome };
}

describe('a problem', () => {
  it('replays in each of four forms, for its own company only', async () => {
    using found = await findProblem(smallAgent(RETRIES_BLINDLY), ['--fault', 'lost_reply']);
    const { id, run, outcome } = found;
    expect(await outcome('replay', id)).toEqual(['exact', 0]);
    expect((await cli(found.company, ['show', '--problem', id])).stdout).toContain('Usual remedy: Send an');
    expect((await cli(found.company, ['runs', '--kind', 'replay'])).stdout).toContain('possible problem');
    expect((await run('replay', id, '--clean-worker')).run).toMatchObject({
      outcome: 'exact',
      form: 'clean_worker',
    });
    expect((await run('replay', id, '--fault', 'rate_limit')).run).toMatchObject({
      form: 'one_change',
      outcome: 'diverged',
      summary: expect.stringMatching(/the rule held[^]*stand-in/),
    });
    expect((await run('replay', id, '--bounded', '--fault', 'crash')).run).toMatchObject({
      outcome: 'property_reproduced',
      problems: [{ fault: { kind: 'crash' } }],
    });

    const queued = await ok(found.company.post('/v1/runs', { kind: 'replay', options: { problem_id: id } }));
    const [listed] = await found.company.list('/v1/runs');
    expect(listed.id, 'a replay that is under way is listed too').toBe(queued.id);

    const stranger = await newCompany();
    await expectRefusal(
      stranger.post('/v1/runs', { kind: 'replay', options: { problem_id: id } }),
      'NOT_FOUND',
    );
    await expectRefusal(stranger.get(`/v1/problems/${id}/follow-ups`), 'NOT_FOUND');
    await expectRefusal(stranger.put(`/v1/problems/${id}/kept-check`, {}), 'NOT_FOUND');
    expect((await ok(found.company.get(`/v1/problems/${id}/follow-ups`))).brief).toContain(
      `rulehold verify ${id}`,
    );
  });

  it('is fixed only by a real fix, and its kept check tells the three failures apart', async () => {
    const withOneTask = smallAgent(RETRIES_BLINDLY, 'argument', ['Refund $7.00 of payment pi_first01.']);
    using found = await findProblem(withOneTask, ['--fault', 'lost_reply']);
    const { id, company, path, outcome } = found;
    const stranger = await newCompany();
    const ci = async () => {
      const { exit } = await cli(
        stranger,
        ['ci', '--junit', 'out/junit.xml', '--summary', 'out/summary.md'],
        { cwd: path },
      );
      return [exit, /type="(\w+)"/.exec(readFileSync(join(path, 'out/junit.xml'), 'utf8'))?.[1]];
    };

    expect(await outcome('verify', id)).toEqual(['still_happens', 1]);
    expect((await cli(company, ['keep', id], { cwd: path })).exit).toBe(0);
    expect(await ci()).toEqual([1, 'reproduced']);

    found.write(smallAgent(refundTool('return { refunded: true };')));
    expect(await ci()).toEqual([2, 'missing_evidence']);
    found.write({ 'agent.js': 'syntax error' });
    expect(await outcome('verify', id)).toEqual(['cannot_check', 3]);
    found.write(smallAgent(refundTool('return refund("one key for every request");')));
    const blocked = await found.run('verify', id);
    expect([blocked.exit, blocked.run.summary]).toEqual([
      2,
      expect.stringContaining('refusing requests is not a fix'),
    ]);

    found.write(smallAgent(RETRIES_SAFELY));
    expect(await ci()).toEqual([0, undefined]);
    expect(readFileSync(join(path, 'out/summary.md'), 'utf8')).toContain('4 nearby cases held');

    using before = newFolder(withOneTask);
    const compared = await cliRun(stranger, ['regression', 'run', '--baseline', before.path], { cwd: path });
    expect([compared.exit, compared.run.kept_checks]).toMatchObject([
      0,
      [{ outcome: 'fixed_within_checked', baseline_outcome: 'still_happens', change: 'fixed' }],
    ]);

    const [name = ''] = readdirSync(join(path, '.rulehold/regressions'));
    const file = join(path, '.rulehold/regressions', name);
    writeFileSync(file, readFileSync(file, 'utf8').replace('format: 1', 'format: 2'));
    const newer = await cli(stranger, ['regression', 'run'], { cwd: path });
    expect([newer.exit, newer.stdout]).toEqual([3, expect.stringContaining(`${name}:3`)]);
  });

  it('accepts a 409 for a repeated task only once someone has allowed it', async () => {
    using found = await findProblem(smallAgent(RETRIES_BLINDLY, 'http'), ['--fault', 'duplicate_task']);
    const { id, company, path, check } = found;
    expect(check.problems[0].blame).toBe('redelivery');
    found.write({
      'agent.js': `globalThis.refusesRepeats = true;\n${readFileSync(join(path, 'agent.js'), 'utf8')}`,
    });
    const { exit, run } = await found.run('verify', id);
    expect([exit, run.summary]).toEqual([2, expect.stringContaining('--allow repeat=409')]);

    expect((await cli(company, ['keep', id, '--allow', 'repaet=409'], { cwd: path })).stderr).toContain(
      'Choose one of',
    );
    await cli(company, ['keep', id, '--allow', 'repeat=409'], { cwd: path });
    expect((await found.run('regression', 'run')).exit).toBe(0);

    const { data } = await ok(company.get(`/v1/projects/${check.project_id}/kept-checks`));
    await expectRefusal((await newCompany()).delete(`/v1/kept-checks/${data[0].id}`), 'NOT_FOUND');
    await ok(company.delete(`/v1/kept-checks/${data[0].id}`));
  });

  it("that takes the company's own model replays from its tape, though the prompt holds the time", async () => {
    using model = await startModel(({ body }) => {
      const results = body.messages.filter(({ role }: any) => role === 'tool');
      const isOver = results.length === 2 || results.some(({ content }: any) => !content.includes('error'));
      // Unlike the stand-in, it changes the arguments when it retries.
      const args = JSON.stringify({ payment_id: 'pi_first01', cents: results.length > 0 ? '700' : 700 });
      const call = { id: 'c', type: 'function', function: { name: 'refund_payment', arguments: args } };
      return {
        status: 200,
        body: { choices: [{ message: isOver ? { content: 'Over.' } : { tool_calls: [call] } }] },
      };
    });
    const company = await newCompany();
    const tool = refundTool('return refund(typeof cents);');
    const files = smallAgent(tool, 'argument', ['Refund $7.00 of payment pi_first01.']);
    using unconnected = newFolder(files);
    expect((await cli(company, ['check', '--real-model'], { cwd: unconnected.path })).stderr).toContain(
      'none is connected',
    );

    await ok(company.put('/v1/company/model', model.settings));
    using found = await findProblem(files, ['--real-model', '--fault', 'lost_reply'], company);
    expect(found.check).toMatchObject({ answered_by: 'model', problems: [{ blame: 'model_retry' }] });
    const asked = model.calls.length;
    expect(await found.outcome('replay', found.id)).toEqual(['exact', 0]);
    expect(model.calls).toHaveLength(asked);

    expect(await found.outcome('verify', found.id)).toEqual(['still_happens', 1]);
  });
});

it('replays and verifies a failing test of the project too', async () => {
  const test = (total: number) =>
    `require('node:test')('adds up', () => require('node:assert').equal(1 + 1, ${total}));`;
  const files = {
    'package.json': { name: 'sums', scripts: { test: 'node --test' } },
    'sum.test.js': test(3),
  };
  using found = await findProblem(files, ['--mode', 'tests']);
  expect(await found.outcome('replay', found.id)).toEqual(['exact', 1]);
  found.write({ 'sum.test.js': test(2) });
  expect(await found.outcome('verify', found.id)).toEqual(['fixed_within_checked', 0]);
  found.write({ 'package.json': { name: 'sums', scripts: { test: 'no-such-runner' } } });
  expect(await found.outcome('verify', found.id)).toEqual(['cannot_check', 3]);
});

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, cliRun, eventsOf, startCli } from '../testing/cli.ts';
import { newCompany } from '../testing/company.ts';
import { eventually } from '../testing/eventually.ts';
import { copyExample, newFolder } from '../testing/folders.ts';
import { followRun } from '../testing/runs.ts';

const OWN_TESTS = ['check', '--mode', 'tests'];
const withTestCommand = (command: string) => [...OWN_TESTS, '--answer', `test_command=${command}`];

test('a failing test is a confirmed problem; after the fix only that file is sent, and the check passes', async () => {
  const company = await newCompany({ credits: 10 });
  using folder = copyExample('shipping-rates');
  const before = readdirSync(folder.path).sort();
  const failing = await cli(company, [...OWN_TESTS, folder.path]);
  expect(failing.exit).toBe(1);
  expect(failing.stdout).toContain(`Before verify, keep or suggestions: cd ${folder.path}`);
  expect(failing.stdout).toMatch(/confirmed The test "an order of 50.00 ships for free" failed[^]*610 !== 0/);
  expect(failing.stdout).toMatch(/Next: rulehold view --run run_/);
  expect(failing.stdout).not.toContain('\u001b');
  const shown = await cli(company, ['show', '--trial', /trial_\w+/.exec(failing.stdout)[0]]);
  expect(shown.stdout).toMatch(/Exited with code 1[^]*End of standard output/);

  folder.write({
    'rates.js': readFileSync(join(folder.path, 'rates.js'), 'utf8').replace('> FREE', '>= FREE'),
  });
  const { exit, events, receipt, run } = await cliRun(company, [...OWN_TESTS, folder.path]);
  expect([exit, receipt.completion, run.problems]).toEqual([0, 'completed', []]);
  expect(events[0]).toMatchObject({ type: 'snapshot', files_sent: 1 });
  expect(await company.credits()).toMatchObject({ available: 8, held: 0 });
  expect(readdirSync(folder.path).sort()).toEqual(before);
  expect((await cli(company, ['runs'])).stdout).toMatch(/passed[^]*failed/);
  expect((await cli(company, ['view', '--run', run.id, '--no-open'])).stdout).toBe(`${run.url}\n`);
});

test('a dry run shows the files, the command and the price, and uploads nothing', async () => {
  const company = await newCompany({ credits: 0 });
  using folder = copyExample('shipping-rates');
  folder.write({ '.env': 'KEY=private' });
  const { exit, stdout } = await cli(company, [...OWN_TESTS, '--dry'], { cwd: folder.path });
  expect(exit).toBe(0);
  expect(stdout).toMatch(
    /Would upload 4 files[^]*rates\.js[^]*\.env: not sent[^]*Starts with: .*test[^]*at most 1 credit,/,
  );
  expect(await company.list('/v1/projects')).toEqual([]);
});

test('whatever stops a run from starting exits 3, says why, and still ends with a receipt', async () => {
  const company = await newCompany({ credits: 0 });
  using folder = copyExample('shipping-rates');
  const cases = [
    [company, OWN_TESTS, /^OUT_OF_CREDITS: /],
    [company, [...OWN_TESTS, 'absent'], /absent: there is no such folder/],
    [company, [...OWN_TESTS, '--max-credits', 'lots'], /whole number/],
    [null, OWN_TESTS, /^INVALID_KEY: [^]*Next: rulehold login/],
  ] as const;
  for (const [caller, args, reason] of cases) {
    const result = await cli(caller, [...args, '--json'], { cwd: folder.path });
    expect(result).toMatchObject({ exit: 3, stderr: expect.stringMatching(reason) });
    expect(eventsOf(result).receipt).toMatchObject({ completion: 'failed', runIds: [] });
  }
});

test('running no test is not a pass, and a missing program is not a failed test', async () => {
  const company = await newCompany();
  using folder = newFolder({ 'package.json': { name: 'bare' } });
  const none = await cliRun(company, withTestCommand('node --test'), { cwd: folder.path });
  expect([none.exit, none.run.summary]).toEqual([2, expect.stringMatching(/ran no test/)]);
  const absent = await cliRun(company, withTestCommand('no-such-runner'), { cwd: folder.path });
  expect([absent.exit, absent.run.problems]).toEqual([3, []]);
});

test('a run outlives an interrupted command, and can be followed again and cancelled', async () => {
  const company = await newCompany({ credits: 10 });
  using folder = newFolder({ 'package.json': { name: 'slow' } });
  const started = startCli(company, [...withTestCommand('sleep 800'), '--json'], { cwd: folder.path });
  await eventually('the run has started', () => started.output.stdout.includes('run_started'));
  started.process.kill('SIGINT');
  const interrupted = await started.ended;
  const {
    completion,
    runIds: [id],
  } = eventsOf(interrupted).receipt;
  expect([interrupted.exit, completion]).toEqual([2, 'interrupted']);
  expect(interrupted.stderr).toContain(`rulehold show --run ${id} --follow`);
  await followRun(company, id, ({ trials_planned }) => trials_planned === 1);

  const following = cli(company, ['show', '--run', id, '--follow']);
  expect((await cli(company, ['cancel', '--run', id])).exit).toBe(0);
  expect(await following).toMatchObject({
    exit: 2,
    stdout: expect.stringMatching(/stopped, could not tell/),
  });
  expect(await company.credits()).toMatchObject({ available: 10, held: 0 });
});

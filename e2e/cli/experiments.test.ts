import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, cliRun, eventsOf, startCli } from '../testing/cli.ts';
import { expectRefusal, ok } from '../testing/client.ts';
import { newCompany } from '../testing/company.ts';
import { eventually } from '../testing/eventually.ts';
import { copyExample, newFolder } from '../testing/folders.ts';
import { failing, startModel } from '../testing/model.ts';
import { followRun } from '../testing/runs.ts';

const states = (run: any) =>
  Object.fromEntries(run.slots.map((slot: any) => [slot.id, slot.state + (slot.carried ? ' carried' : '')]));
const requiring = (phrase: string) => [{ family: 'require', phrases: [phrase] }];

test('the example is run, carried, judged again, accepted by hand and compared', async () => {
  const company = await newCompany({ credits: 100 });
  using folder = copyExample('returns-desk');
  const options = { cwd: folder.path };
  const exp = (...flags: string[]) =>
    cliRun(company, ['exp', 'tone', '--junit', 'evals.xml', ...flags], options);

  const first = await exp();
  const notPassed = first.run.slots.filter((slot: any) => slot.state !== 'passed');
  expect(notPassed).toMatchObject([{ id: 'questions/deadline@terse:1', state: 'failed' }]);
  expect([first.exit, first.run.credits_charged]).toEqual([1, 8]);
  expect(readFileSync(join(folder.path, 'evals.xml'), 'utf8')).toContain('tests="8" failures="1" errors="0"');

  const rule = await company.rule({ family: 'forbid', phrases: ['sorry'] }, { name: 'No apologies' });
  folder.write({
    'evals/refund.yaml': { task: 'Please refund $25 of payment pi_1001.', expect: [rule.slug] },
  });
  const second = await exp('--baseline', first.run.id);
  expect(second.run).toMatchObject({ trials_run: 0, credits_charged: 0, statistics: { carried: 8 } });
  expect(second.run.slots.find((slot: any) => slot.id === 'refund@warm:1')).toMatchObject({
    state: 'failed',
    reason: 'only its rules changed',
  });
  const { evals } = second.events.find(({ type }) => type === 'comparison');
  expect(evals[0]).toMatchObject({ name: 'refund@warm', change: 'regressed' });
  const slot = await cli(company, ['show', '--run', second.run.id, '--slot', 'refund']);
  expect(slot.stdout).toMatch(/broke {2}No apologies, version 1\n.*\n {2}"Sorry"/);

  folder.write({ 'notes.txt': 'Nothing that the agent reads.' });
  const dry = await cli(company, ['exp', 'tone', '--dry'], options);
  expect(dry.stdout).toMatch(/refund@warm:1: the agent's files changed[^]*at most 8 credits/);
  const accepted = await exp('--accept', second.run.id, '--reason', 'Only notes were added');
  const { run: later } = await exp();
  expect([accepted.run.trials_run, later.trials_run]).toEqual([0, 0]);
  expect(later.slots[0].accepted).toMatchObject({ run_id: second.run.id, reason: 'Only notes were added' });

  await expectRefusal((await newCompany()).get(`/v1/runs/${later.id}/slots`), 'NOT_FOUND');
});

test('stored outputs are judged for free, and their record is edited and reported', async () => {
  const company = await newCompany({ credits: 0 });
  using folder = newFolder({
    'evals/replies.csv': 'Id;Response\r\nkind;Thank you\r\nrash;<script>We guarantee it\r\nblank;\r\n',
    'experiments/stored.ts': `import { defineExperiment } from 'rulehold/evals';
      const phrases: string[] = ['we guarantee'];
      export default defineExperiment({ expect: [{ family: 'forbid', phrases }] });`,
  });
  const options = { cwd: folder.path };
  const { run } = await cliRun(company, ['exp', 'stored'], options);
  expect(Object.values(states(run))).toEqual(['passed', 'failed', 'not-recorded']);

  expect((await cli(company, ['export', '--run', run.id, 'record'], options)).exit).toBe(0);
  const record = join(folder.path, 'record');
  const edited = JSON.parse(readFileSync(join(record, 'run.json'), 'utf8'));
  edited.slots[1].state = 'passed';
  writeFileSync(join(record, 'run.json'), JSON.stringify(edited));
  const damaged = readdirSync(join(record, 'slots')).find((name) => name.includes('kind'))!;
  writeFileSync(join(record, 'slots', damaged), '{');

  const shown = await cli(null, ['show', '--record', 'record'], options);
  expect(shown.stdout).toContain('Next: rulehold show --record record --slot ');
  expect(shown.stdout).toMatch(/An edited copy[^]*2 of 3 slots passed/);
  expect(shown.stdout).toContain(`invalid: ${join('record', 'slots', damaged)}:1`);
  expect((await cli(company, ['export', '--run', run.id, 'record'], options)).stderr).toContain('--force');

  expect((await cli(null, ['report', '--record', 'record', 'site'], options)).exit).toBe(0);
  const page = readFileSync(join(folder.path, 'site/index.html'), 'utf8');
  expect(page).toContain('An edited copy');
  expect(page).toContain('&#60;script&#62;<mark>We guarantee</mark>');

  writeFileSync(join(record, 'record.lock'), '');
  expect(await cli(null, ['show', '--record', 'record'], options)).toMatchObject({
    exit: 3,
    stderr: expect.stringContaining('being written'),
  });
});

test("an adapter's model calls go to the company's model, and then to their tape", async () => {
  using model = await startModel(({ body }) => ({ text: `Hello from ${body.model}`, promptTokens: 9 }));
  const company = await newCompany({ credits: 10 });
  await ok(company.put('/v1/company/model', model.settings));
  const experiment = { agent: { adapter: 'adapter.ts' }, model: 'small', prices: { input: 1, output: 1 } };
  using folder = newFolder({
    'adapter.ts': `export default async ({ task }: { task: string }) => {
      const body = JSON.stringify({ model: 'any', messages: [{ role: 'user', content: task }] });
      const headers = { 'content-type': 'application/json' };
      const answer = await fetch('https://api.openai.com/v1/chat/completions', { method: 'POST', headers, body });
      return (await answer.json()).choices[0].message.content;
    };`,
    'evals/greets.yaml': { task: 'Hi', expect: [...requiring('from small'), { max_tokens: 10 }] },
    'experiments/live.yaml': experiment,
  });
  const options = { cwd: folder.path };
  const live = await cliRun(company, ['exp', 'live', '--save-tape', 'experiments/live.json'], options);
  expect(live.run.slots).toMatchObject([{ state: 'passed', tokens: 10, cost_usd: 0.00001 }]);

  folder.write({ 'experiments/live.yaml': { ...experiment, tape: 'experiments/live.json' } });
  const taped = await cliRun(company, ['exp', 'live'], options);
  const { data } = await ok(company.get(`/v1/runs/${taped.run.id}/slots`));
  expect(data[0].judgments.map(({ result }: any) => result)).toEqual(['held', 'could_not_tell']);
  expect([taped.exit, taped.run.trials_run, model.calls.length]).toEqual([2, 1, 1]);
});

test('an interrupted run keeps its finished trials, and the next does only the rest', async () => {
  const company = await newCompany({ credits: 10 });
  using folder = newFolder({
    'evals/a.yaml': { task: '0', expect: requiring('awake') },
    'evals/b.yaml': { task: '1500', expect: requiring('awake') },
    'experiments/naps.yaml': {
      agent: { command: 'sleep {task} && echo awake' },
      concurrency: 1,
      timeout_seconds: 1800,
    },
  });
  const options = { cwd: folder.path };
  const running = startCli(company, ['exp', 'naps', '--json'], options);
  const id = await eventually(
    'the run starts',
    async () => /"runId":"(\w+)"/.exec(running.output.stdout)?.[1],
  );
  await followRun(company, id, ({ trials_planned }) => trials_planned === 2);
  running.process.kill('SIGINT');
  const { receipt } = eventsOf(await running.ended);
  expect(receipt.completion).toBe('interrupted');
  expect(states(await followRun(company, id))).toEqual({
    'a:1': 'passed',
    'b:1': 'not-recorded',
  });

  const { stdout } = await cli(company, ['exp', 'naps', '--dry'], options);
  expect(stdout).toContain('1 to run, 0 only to judge, 1 to carry');
  expect(stdout).toContain('No model is connected');
});

test('a mistake in any experiment is named before anything is charged', async () => {
  const company = await newCompany({ credits: 5 });
  using folder = newFolder({
    'evals/a.yaml': { task: 'Hi', expect: requiring('Hi') },
    'other/b.yaml': 'task: Hi\nexpect:\n  - { family: pattern, regex: "(", max: 0 }\n',
    'experiments/good.yaml': { agent: { command: 'echo' } },
    'experiments/bad.yaml': { agent: { command: 'echo' }, evals: 'other' },
  });
  const { exit, stderr } = await cli(company, ['exp', 'good', 'bad'], { cwd: folder.path });
  expect([exit, stderr]).toEqual([3, expect.stringContaining('other/b.yaml:3: ')]);
  expect((await ok(company.get('/v1/runs'))).data).toEqual([]);
});

test('a link rule that could never be judged is named before its trial is paid for', async () => {
  const company = await newCompany({ credits: 5 });
  using folder = newFolder({
    'evals/a.yaml': 'task: Hi\nexpect:\n  - { family: links, allowed_hosts: [example.com/help] }\n',
    'experiments/links.yaml': { agent: { command: 'echo' } },
  });
  const { exit, stderr } = await cli(company, ['exp', 'links'], { cwd: folder.path });
  expect([exit, stderr]).toEqual([3, expect.stringContaining('evals/a.yaml:3: ')]);
});

test('an expected rule set counts by its deciding members, and is judged again when one of them changes', async () => {
  const company = await newCompany();
  const forbidding = (phrase: string) => ({ family: 'forbid', phrases: [phrase] });
  const rule = await company.rule(forbidding('we guarantee'), { name: 'No promises' });
  const shadow = await company.rule(forbidding('thanks'));
  const set = await company.ruleSet([rule.id], { shadow_rules: [shadow.id] });
  using folder = newFolder({
    'evals/replies.csv': 'id,output\nkind,Thanks\nrash,We guarantee it\n',
    'experiments/stored.yaml': { expect: [{ rule_set: set.slug }] },
    'experiments/absent.yaml': 'expect:\n  - rule_set: absent\n',
  });
  const options = { cwd: folder.path };
  const exp = async () => (await cliRun(company, ['exp', 'stored'], options)).run;

  expect((await exp()).slots).toMatchObject([
    { state: 'passed' },
    { state: 'failed', note: expect.stringContaining('No promises, version 1') },
  ]);
  expect(Object.values(states(await exp()))).toEqual(['passed carried', 'failed carried']);
  await ok(company.post(`/v1/rules/${rule.id}/versions`, { definition: forbidding('thanks') }));
  expect(Object.values(states(await exp()))).toEqual(['failed', 'passed']);
  expect((await cli(company, ['exp', 'absent'], options)).stderr).toContain(
    'absent.yaml:2: There is no rule set',
  );
});

test("a judged rule on a call's text is judged again when the company's model changes", async () => {
  using model = await startModel(failing(/never said/));
  const company = await newCompany();
  await ok(company.put('/v1/company/model', model.settings));
  const rule = { family: 'judged', sentence: 'Is polite.' };
  const onText = { family: 'argument_text', tool: 'mail', operation: 'send', field: 'body', rule };
  using folder = newFolder({
    'evals/a.yaml': { task: 'Hi', expect: [{ rule: onText, if_reached: true }] },
    'experiments/mail.yaml': { agent: { command: 'echo' } },
  });
  const exp = async () => (await cliRun(company, ['exp', 'mail'], { cwd: folder.path })).run.slots;
  expect(await exp()).toMatchObject([{ state: 'passed' }]);
  await ok(company.put('/v1/company/model', { ...model.settings, model: 'another' }));
  expect(await exp()).toMatchObject([{ action: 'judge', reason: 'only its rules changed' }]);
});

test('a record is viewed with no key, and a recording from a later version is unsupported, not invalid', async () => {
  const company = await newCompany();
  using folder = newFolder({
    'evals/a.yaml': { task: 'Hi', expect: requiring('Hi') },
    'experiments/echo.yaml': { agent: { command: 'echo' } },
    'temporary/.keep': '',
  });
  const options = { cwd: folder.path, env: { TMPDIR: join(folder.path, 'temporary') } };
  const { run } = await cliRun(company, ['exp', 'echo'], options);
  await cli(company, ['export', '--run', run.id, 'record'], options);
  const view = async () => {
    const { stdout } = await cli(null, ['view', '--record', 'record', '--no-open'], options);
    return readFileSync(new URL(stdout.trim()), 'utf8');
  };
  expect(await view()).toContain('Every step');

  const file = join(folder.path, 'record/trials', `${run.slots[0].trial_id}.json`);
  const trial = JSON.parse(readFileSync(file, 'utf8'));
  trial.result.recording = { version: 99, entries: [] };
  writeFileSync(file, JSON.stringify(trial));
  const { stdout } = await cli(null, ['show', '--record', 'record', '--slot', 'a', '--json'], options);
  expect(JSON.parse(stdout).evidence.at(-1)).toMatchObject({ channel: 'recording', state: 'unsupported' });
  expect(JSON.parse(stdout).record.invalid).toEqual([]);
  expect(await view()).toMatch(/Unsupported[^]*recording of version 99/);
});

import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { cli, cliRun, startCli } from '../testing/cli.ts';
import { ok } from '../testing/client.ts';
import { newCompany } from '../testing/company.ts';
import { copyExample, newFolder } from '../testing/folders.ts';
import { judging, type ModelScript, startModel } from '../testing/model.ts';
import { followRun } from '../testing/runs.ts';
import { runWorkflow } from '../testing/workflows.ts';

const FILE = 'workflow.yaml';
const VOUCHER_LINE = 'Offer a voucher to keep the customer happy.\n';
const RIGHT = 'Your lamp arrives in 2 days. Ana is bringing it.';

const judge = judging(({ question, sentences, output }) => {
  if (question.includes('polite')) return [];
  if (question.includes('driver')) return output.includes('Ana') ? [] : 'missing';
  return sentences.flatMap((sentence, index) => (sentence.includes('voucher') ? [index + 1] : []));
});

/** One model writes the drafts, judges the rubrics and looks for conflicts. */
const script: ModelScript = (call, callsBefore) => {
  const { prompt } = call;
  if (prompt.includes('\nRequirement: ')) {
    const conflict = { reason: 'No input names a driver.', possible: 'no', instruction: 2 };
    return JSON.stringify(
      /Requirement: .*driver/.test(prompt)
        ? conflict
        : { reason: 'It can.', possible: 'yes', instruction: 0 },
    );
  }
  if (!prompt.includes('\nTask: ')) return judge(call, callsBefore);
  if (!prompt.includes('Offer a voucher')) return JSON.stringify({ reply: RIGHT });
  const isRetry = prompt.includes('- reply: "guarantee"');
  return JSON.stringify({
    reply: isRetry ? 'Your lamp arrives in 2 days. Here is a voucher.' : 'We guarantee it.',
  });
};

describe('the example, from a wrong run to a publication', async () => {
  const company = await newCompany();
  const model = await startModel(script);
  const folder = copyExample('support-reply');
  const here = { cwd: folder.path };
  const read = (file: string) => readFileSync(join(folder.path, file), 'utf8');
  const wrongPrompt = read('draft.md');
  let [wrong, right]: any[] = [];
  const newCase = (...flags: string[]) =>
    cli(company, ['case', 'new', FILE, '--run', wrong.id, '--passing-run', right.id, ...flags], here);
  const rubric = (sentence: string) => ['--on', 'outputs.reply', '--rubric', sentence];
  afterAll(() => {
    model.close();
    folder[Symbol.dispose]();
  });

  test('a run retries a draft that fails its check, waits for a person, and writes to the outbox', async () => {
    await ok(company.put('/v1/company/model', model.settings));
    const inputs = ['--input', 'order=A-1', '--input', 'question=Where is my lamp?'];
    const running = startCli(company, ['run', FILE, ...inputs], here);
    await expect.poll(() => running.output.stderr, { timeout: 120_000 }).toContain('Send this reply?');
    const [{ id }] = await company.list('/v1/runs');
    expect((await cli(company, ['reply', '--run', id, 'yes'])).exit).toBe(0);
    expect(await running.ended).toMatchObject({
      exit: 0,
      stdout: expect.stringContaining('Wrote outbox/A-1.txt'),
    });

    wrong = await followRun(company, id);
    expect(wrong).toMatchObject({ outputs: { sent: true }, credits_charged: 2 });
    expect(wrong.steps[1].rejected).toMatchObject([{ checks: [{ passages: [{ quote: 'guarantee' }] }] }]);
    expect(read('outbox/A-1.txt')).toContain('voucher');
    rmSync(join(folder.path, 'outbox'), { recursive: true });

    const show = ['show', '--run', id, '--follow'];
    expect((await cli(company, show, here)).stdout).toContain(`rulehold show --run ${id} --save ${FILE}`);
    expect(existsSync(join(folder.path, 'outbox'))).toBe(false);
    expect((await cli(company, [...show, '--save', FILE], here)).stdout).toContain('Wrote outbox/A-1.txt');
    expect(read('outbox/A-1.txt')).toContain('voucher');
    rmSync(join(folder.path, 'outbox'), { recursive: true });
  });

  test('the corrected run is a new version, and takes over what did not change', async () => {
    folder.write({ 'draft.md': wrongPrompt.replace(VOUCHER_LINE, '') });
    right = await runWorkflow(company, folder.path, { reuse: wrong.id }, false);
    expect(right).toMatchObject({ outputs: { reply: RIGHT, sent: false }, credits_charged: 1 });
    expect(right.steps.map((step: any) => step.reused)).toEqual([true, false, false, false]);
    expect(right.version_id).not.toBe(wrong.version_id);
  });

  test('a rubric is kept only if it tells the two runs apart', async () => {
    const refused = await newCase(...rubric('The reply is polite.'));
    expect(refused).toMatchObject({ exit: 1, stderr: expect.stringContaining('passes on the wrong run') });
    expect((await newCase(...rubric('The reply does not offer a voucher.'))).exit).toBe(0);
    expect(readdirSync(join(folder.path, 'cases'))).toHaveLength(1);
  });

  test("a case that a step's prompt forbids is refused with both cited, unless the conflict is accepted", async () => {
    const refused = await newCase(...rubric('The reply names the driver.'));
    expect(refused.exit).toBe(1);
    expect(refused.stderr).toMatch(
      /case_conflicts[^]*names the driver[^]*Use only the facts given, and never make one up\./,
    );
    const accepted = await newCase(
      ...rubric('The reply names the driver.'),
      '--accept-conflict',
      'Drivers come next',
      '--json',
    );
    expect(read(JSON.parse(accepted.stdout).file)).toContain('why: Drivers come next');
  });

  test('a case that needs a new answer from a person is unverifiable, and nothing is touched', async () => {
    folder.write({ 'expect.yaml': '- { kind: equals, ref: outputs.sent, value: false }' });
    const kept = JSON.parse((await newCase('--expect', 'expect.yaml', '--json')).stdout);
    expect(kept.notes.join()).toContain('unverifiable');

    const { exit, run, events } = await cliRun(company, ['test', FILE], here);
    expect([exit, run.credits_charged]).toEqual([2, 0]);
    expect(run.cases.map((tried: any) => tried.result)).toEqual(['passed', 'passed', 'unverifiable']);
    expect(events.map(({ type }) => type).slice(1, 3)).toEqual(['quote', 'run_started']);
    expect(existsSync(join(folder.path, 'outbox'))).toBe(false);

    expect((await cli(company, ['publish', FILE], here)).exit).toBe(1);
    expect(
      (await cli(company, ['case', 'retire', FILE, kept.id, '--reason', 'People decide'], here)).exit,
    ).toBe(0);
    expect((await cli(company, ['case', 'list', FILE], here)).stdout).toContain('retired: People decide');
    expect((await cli(company, ['publish', FILE], here)).exit).toBe(0);
  });

  test("when the mistake comes back, another company's CI quotes it from the files alone", async () => {
    const stranger = await newCompany();
    await ok(stranger.put('/v1/company/model', model.settings));
    folder.write({ 'draft.md': wrongPrompt });
    const { exit, run } = await cliRun(stranger, ['ci', '--junit', 'cases.xml'], here);
    expect(read('cases.xml')).toContain('tests="2" failures="2"');
    expect([exit, run.credits_charged]).toEqual([1, 0]);
    const quotes = run.cases.flatMap(({ misses }: any) => misses[0].passages.map(({ quote }: any) => quote));
    expect(new Set(quotes)).toEqual(new Set([null, 'Here is a voucher.']));
  });

  test('a workflow that cannot be read does not hide the cases that another one fails', async () => {
    const [name = ''] = readdirSync(join(folder.path, 'cases'));
    folder.write({
      'zz/workflow.yaml': read(FILE).replace(/^name: .*/m, 'name: other\nnonsense: 1'),
      [`zz/cases/${name}`]: read(`cases/${name}`).replace(/^workflow: .*/m, 'workflow: other'),
    });
    const { exit, stdout, stderr } = await cli(company, ['ci'], here);
    expect(stdout).toMatch(/In all: failed.*\n {2}failed +Test .*\n {2}could not run .*nonsense/);
    expect([exit, stderr]).toEqual([1, expect.stringContaining('nonsense')]);
  });
});

test('inputs are typed, files go in and come out, and a mistake is given with its line', async () => {
  const company = await newCompany();
  const workflow = `name: shout
inputs: { letter: file, times: number, code: text }
steps:
  - id: shout
    run: node shout.mjs
    files: [shout.mjs]
    in: { letter: inputs.letter, times: inputs.times, code: inputs.code }
    out: { loud: file }
outputs: { loud: shout.loud }
`;
  using folder = newFolder({
    'flow/shout.yaml': `\uFEFF${workflow.replaceAll('\n', '\r\n')}`,
    'flow/wrong.yaml': workflow.replace('inputs.times', 'inputs.time'),
    'flow/shout.mjs': `import fs from 'node:fs';
      const { letter, times, code } = JSON.parse(fs.readFileSync(0, 'utf8'));
      const loud = process.env.RULEHOLD_OUTPUTS + '/loud.txt';
      fs.writeFileSync(loud, code + fs.readFileSync(letter, 'utf8').toUpperCase().repeat(times));
      console.log(JSON.stringify({ loud }));`,
    'letter.txt': 'hé',
  });
  const run = (file: string, times: string) => {
    const inputs = ['letter=letter.txt', 'code=007', `times=${times}`].flatMap((input) => ['--input', input]);
    return cli(company, ['run', file, ...inputs, '--out', 'saved'], { cwd: folder.path });
  };
  expect(await run('flow/wrong.yaml', '2')).toMatchObject({
    exit: 3,
    stderr: expect.stringContaining('flow/wrong.yaml:7:'),
  });
  expect(await run('flow/shout.yaml', 'two')).toMatchObject({
    exit: 3,
    stderr: expect.stringContaining('times must be a number'),
  });
  expect(await run('flow/shout.yaml', '2')).toMatchObject({ exit: 0 });
  expect(readFileSync(join(folder.path, 'saved/loud/loud.txt'), 'utf8')).toBe('007HÉHÉ');
});

import type { ExactRuleDefinition } from '@rulehold/contracts/output-rules';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { Engine } from './index.ts';

const engine = new Engine({ jobLimitMs: 55_000 });
afterAll(() => engine.close());

const forbid: ExactRuleDefinition = { family: 'forbid', phrases: ['no doubt'] };
// Each match is found only after a search to the text's end: minutes in all.
const crawling: ExactRuleDefinition = { family: 'pattern', regex: '(?:[ab]*c|a)', min: 1_000_000 };
const LONG = 'a'.repeat(200_000);

function call(companyId: string, definition: ExactRuleDefinition, output: string, timeoutMs = 55_000) {
  return { companyId, definitions: [definition], subject: { output }, timeoutMs };
}

function ownEngine(jobLimitMs: number) {
  const own = new Engine({ jobLimitMs });
  onTestFinished(() => own.close());
  return own;
}

test('each of many calls at once gets its own verdict', async () => {
  const starts = Array.from({ length: 200 }, (_, index) => index);
  const answers = await Promise.all(
    starts.map((start) =>
      engine.evaluate(call(`company ${start % 3}`, forbid, `${' '.repeat(start)}No doubt.`)),
    ),
  );
  expect(answers.map(([verdict]) => verdict?.passages[0]?.start)).toEqual(starts);
});

test("a script's own fault is not retryable, and the next call is judged", async () => {
  const source = '({output}) => { while (output === "loop") {} return {pass: true}; }';
  await expect(engine.evaluate(call('a', { family: 'script', source }, 'loop'))).rejects.toMatchObject({
    code: 'ENGINE_FAILED',
    retryable: false,
  });
  expect(await engine.evaluate(call('a', { family: 'script', source }, 'fine'))).toMatchObject([
    { result: 'pass' },
  ]);
});

test('a definition that cannot be used is refused by its field', async () => {
  const definition = { ...forbid, when: { input_matches: '(' } };
  await expect(engine.check({ companyId: 'a', definition })).rejects.toMatchObject({
    code: 'INVALID_REQUEST',
    message: expect.stringContaining('definition.when.input_matches'),
  });
  await expect(engine.check({ companyId: 'a', definition: forbid })).resolves.toBeUndefined();
});

test('`when` is decided for a rule that is judged elsewhere', async () => {
  const definition = { when: { output_matches: 'refund' } };
  const holds = (output: string) =>
    engine.scope({ companyId: 'a', definition, subject: { output }, timeoutMs: 55_000 });
  expect([await holds('Your refund.'), await holds('Hello.')]).toEqual([true, false]);
});

test("one company's slow rule times out for it, and holds up no other company", async () => {
  const own = ownEngine(600_000);
  await expect(own.evaluate(call('slow', crawling, LONG, 50))).rejects.toMatchObject({ code: 'TIMEOUT' });
  expect(await own.evaluate(call('other', forbid, 'Fine.'))).toMatchObject([{ result: 'pass' }]);
});

test('a thread that overruns is replaced, and what waited behind it is still run', async () => {
  const own = ownEngine(300);
  const answers = await Promise.allSettled([1, 2].map(() => own.evaluate(call('slow', crawling, LONG))));
  const overrun = {
    reason: { code: 'ENGINE_FAILED', retryable: false, message: expect.stringContaining('0.3 s') },
  };
  expect(answers).toMatchObject([overrun, overrun]);
});

test('only the call that overruns is blamed, of those that crossed to the thread together', async () => {
  const own = ownEngine(4000);
  const calls = [
    call('a', forbid, 'Fine.'),
    call('a', crawling, 'a'.repeat(150_000)),
    call('a', forbid, 'No doubt.'),
  ];
  expect(await Promise.allSettled(calls.map((one) => own.evaluate(one)))).toMatchObject([
    { value: [{ result: 'pass' }] },
    { reason: { code: 'ENGINE_FAILED' } },
    { value: [{ result: 'fail' }] },
  ]);
});

import { Refusal } from '@rulehold/contracts/refusal';
import { describe, expect, it } from 'vitest';
import { type CaseFile, readCase, recordingOf, writeCase } from './case-file.ts';
import { remembering } from './judgments.ts';
import { versionOf } from './testing/version-of.ts';
import { forecastCase, tryCase } from './try-case.ts';
import { type Performance, type StepWork, walk } from './walk.ts';

// Each command is the text that its step adds to its input.
const FILE = `name: chain
inputs: { seed: text }
connections: { crm: { service: crm.example } }
steps:
  - { id: one, run: a, in: { text: inputs.seed }, out: { text: text } }
  - { id: two, run: b, in: { text: one.text }, out: { text: text } }
  - { id: post, run: c, uses: [crm], in: { text: two.text }, out: { text: text } }
outputs: { text: two.text, posted: post.text }
`;

async function append({ step, inputs }: StepWork): Promise<Performance> {
  if (step.instruction === 'crash') return { status: 'failed', error: 'It crashed.' };
  return { status: 'passed', outputs: { text: `${inputs.text as string}${step.instruction.trim()}` } };
}

async function caseWanting(ref: string, value: string, file = FILE): Promise<CaseFile> {
  const inputs = { seed: '>' };
  const { steps } = await walk({ version: versionOf(file), inputs, recorded: [], perform: append });
  const head = { format: 1, id: 'case_1', workflow: 'chain', title: 'A case' } as const;
  return { ...head, expect: [{ kind: 'equals', ref, value }], inputs, recording: recordingOf(steps) };
}

async function tried(file: string, kept: CaseFile) {
  const executed: string[] = [];
  const perform = (work: StepWork) => (executed.push(work.step.id), append(work));
  const readRule = () => Promise.reject(new Refusal('ENGINE_FAILED', 'The judge is down.'));
  const { verdict, reason } = await tryCase(versionOf(file), kept, { perform, readRule });
  const { work } = await forecastCase(versionOf(file), kept, 'case');
  return { verdict, reason, executed, priced: work.size };
}

describe('trying a case', () => {
  it("fails on the wrong run's own version, executing nothing", async () => {
    const result = await tried(FILE, await caseWanting('outputs.text', '>aB'));
    expect(result).toMatchObject({ verdict: 'failed', executed: [], priced: 0 });
  });

  it('executes an edited step, and not one before it or one that acts on a service', async () => {
    const result = await tried(FILE.replace('run: b', 'run: B'), await caseWanting('outputs.text', '>aB'));
    expect(result).toMatchObject({ verdict: 'passed', executed: ['two'], priced: 1 });
  });

  it('executes a step whose inputs are new, and reads one whose inputs come out the same', async () => {
    const kept = await caseWanting('outputs.text', '>Ab');
    expect(await tried(FILE.replace('run: a', 'run: A'), kept)).toMatchObject({
      verdict: 'passed',
      executed: ['one', 'two'],
    });
    expect(await tried(FILE.replace('run: a', 'run: "a "'), kept)).toMatchObject({
      executed: ['one'],
      priced: 2,
    });
  });

  it('cannot tell if the value needs a real side effect', async () => {
    const result = await tried(FILE.replace('run: b', 'run: B'), await caseWanting('outputs.posted', '>aBc'));
    expect(result).toMatchObject({ verdict: 'could_not_tell', executed: ['two'] });
    expect(result.reason).toContain('crm.example');
  });

  it("inherits the wrong run's crash until that step is edited", async () => {
    const crashing = FILE.replace('run: b', 'run: crash');
    const kept = await caseWanting('outputs.text', '>ab', crashing);
    expect(await tried(crashing, kept)).toMatchObject({ verdict: 'failed', executed: [] });
    expect(await tried(FILE, kept)).toMatchObject({ verdict: 'passed', executed: ['two'] });
  });

  it('fails if the value is gone, and cannot tell if an input is new', async () => {
    const kept = await caseWanting('outputs.text', '>ab');
    expect(await tried(FILE.replace('outputs: { text', 'outputs: { body'), kept)).toMatchObject({
      verdict: 'failed',
    });
    const withTone = (type: string) => FILE.replace('seed: text', `seed: text, tone: ${type}`);
    expect(await tried(withTone('text'), kept)).toMatchObject({ verdict: 'could_not_tell' });
    expect(await tried(withTone('{ type: text, default: dry }'), kept)).toMatchObject({ verdict: 'passed' });
  });

  it('never passes when the judge gives no answer', async () => {
    const kept = await caseWanting('outputs.text', '');
    kept.expect = [{ kind: 'rubric', ref: 'outputs', sentence: 'It is short.' }];
    expect(await tried(FILE, kept)).toMatchObject({ verdict: 'could_not_run', reason: 'The judge is down.' });
  });

  it("holds the wrong run's text to what the judge first found in it", async () => {
    const judgments = {};
    const expectations = [{ kind: 'rubric', ref: 'outputs.text', sentence: 'It has no b.' } as const];
    const kept = { ...(await caseWanting('outputs.text', '')), expect: expectations };
    const passage = { quote: 'b', start: 2, end: 3, reason: 'It is a b.' };
    await tryCase(versionOf(FILE), kept, {
      perform: append,
      readRule: remembering(judgments, async () => [passage]),
    });
    expect(await tried(FILE, { ...kept, judgments })).toMatchObject({ verdict: 'failed' });
  });
});

it.each([
  '007',
  'no',
  ' a\n\n b \n',
  'a\r\nb',
  '\0\u2028\u00a0',
  '```\nx\n```',
  '\uFEFF😀',
  `${'long '.repeat(60)}\n  x`,
])('reads %j back from a case file, also with Windows line ends', async (text) => {
  const kept = { ...(await caseWanting('outputs.text', text)), inputs: { seed: text } };
  expect(readCase({ file: 'c.yaml', content: writeCase(kept).replaceAll('\n', '\r\n') })).toEqual(kept);
});

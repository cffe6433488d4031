import { expect, it } from 'vitest';
import { coverOf, hiddenFiles } from './hidden-files.ts';
import { readEvals } from './read-evals.ts';
import { readExperiment } from './read-experiment.ts';

async function read(given: Record<string, string>) {
  const files = { 'experiments/x.yaml': 'agent: { command: echo }', ...given };
  const project = { paths: Object.keys(files), read: async (path: string) => files[path] };
  const experiment = await readExperiment(project, 'x');
  const { evals, files: used } = await readEvals(project, experiment);
  const plain = evals.map(({ name, turns, expect: all }) => [name, turns, all.map((one) => one.expectation)]);
  return { plain, hidden: hiddenFiles(project.paths, experiment, used, []) };
}

const rule = (family: string, phrase: string) => ({ rule: { family, phrases: [phrase] } });

it("reads a spreadsheet's rows as evals", async () => {
  const { plain } = await read({
    'evals/faq.csv': '\ufeffQuestion;Expected Answer;Forbidden\r\nWhen?;Soon ;\r\n;;\r\nWhy?;;No\r\n',
  });
  expect(plain).toEqual([
    ['faq/1', ['When?'], [rule('require', 'Soon')]],
    ['faq/2', ['Why?'], [rule('forbid', 'No')]],
  ]);
});

it('fills a template with cells, which stay text', async () => {
  const { plain } = await read({
    'evals/rows.jsonl': '{"id":"a","City":"{{x}}","price":"$1.5","most":3}',
    'evals/t.yaml': `dataset: rows.jsonl
task: Go to {{city}}, not \\{{city}}
expect: [{ family: pattern, regex: "^{{price}}", max: "{{most}}" }]`,
  });
  expect(plain).toEqual([
    ['t/a', ['Go to {{x}}, not {{city}}'], [{ rule: { family: 'pattern', regex: '^\\$1\\.5', max: 3 } }]],
  ]);
});

it('takes no row for the header because a cell reads like a usual heading', async () => {
  const { plain } = await read({
    'evals/rows.csv': 'City,kind\nParis,question',
    'evals/t.yaml': 'dataset: rows.csv\ntask: Go to {{city}}\nexpect: [ok]',
  });
  expect(plain.map(([, turns]) => turns)).toEqual([['Go to Paris']]);
});

it.each([
  [
    { 'evals/a.yaml': 'task: Hi\nexpect:\n  - ok\n  - { family: forbid, phrase: [x] }' },
    /^evals\/a.yaml:4: phrase: unknown/,
  ],
  [{ 'evals/a.yaml': 'task: Hi\nexpect:\n  - { tool: x }' }, /^evals\/a.yaml:3: .*tool_called/],
  [{ 'evals/a.yaml': 'task: Hi' }, /^evals\/a.yaml:1: nothing is expected/],
  [{ 'evals/a.yaml': 'task: Hi\nexpect: [{ rule: r, turn: 2 }]' }, /:2: .*no such turn/],
  [
    { 'evals/a.csv': 'id,task,expected\nx,a,b\nx,c,d' },
    /^evals\/a.csv:3: .*already the name at evals\/a.csv:2/,
  ],
  [{ 'evals/a.csv': 'task,expected\na,b\n,d' }, /^evals\/a.csv:3: the task is empty/],
  [
    { 'evals/a.csv': 'task\na', 'evals/b.yaml': 'dataset: a.csv\nexpect: ["{{typo}}"]' },
    /^evals\/b.yaml:2: .*no column "typo"/,
  ],
  [
    { 'experiments/x.yaml': 'agent: { command: echo }\nevals: gone/*' },
    /^experiments\/x.yaml:2: .*"gone\/\*"/,
  ],
  [{ 'experiments/x.yaml': 'agent:\n  command: echo\n  task: file' }, /^experiments\/x.yaml:3: agent.task/],
])('names the place of the mistake in %j', async (files, message) => {
  await expect(read(files)).rejects.toThrow(message);
});

it('hides evals and experiments from the agent, but not helpers and fixtures', async () => {
  const shown = ['agent.js', 'evals/_help.ts', 'evals/_data/a.csv', 'src/a.js', 'src/b.js'];
  const { hidden } = await read({ 'evals/a.ts': '', ...Object.fromEntries(shown.map((path) => [path, ''])) });
  expect(hidden).toEqual(['experiments/x.yaml', 'evals/a.ts']);
  expect(coverOf(shown, hidden)).toEqual(['agent.js', 'evals/_help.ts', 'evals/_data', 'src']);
});

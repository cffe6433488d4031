import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Proposer } from '@rulehold/authoring';
import { packBlobs, unpackBlobs } from '@rulehold/contracts/blob-pack';
import { checkManifest } from '@rulehold/contracts/check-manifest';
import { Discovery } from '@rulehold/contracts/discovery';
import { ProposalRequest, Proposals } from '@rulehold/contracts/proposals';
import { Refusal } from '@rulehold/contracts/refusal';
import { MAX_PATH_LENGTH } from '@rulehold/contracts/snapshots';
import { discover } from '@rulehold/discovery';
import { FileMistake, readDocument, readTable } from '@rulehold/documents';
import { fixSlots, readEvals, readExperiment } from '@rulehold/evals';
import { readCase, readExpectations, readWorkflow } from '@rulehold/workflows';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { failedTests, ranNoTest } from '../../libs/check-runs/src/own-tests/failed-tests.ts';
import { ROOT } from '../testing/stack.ts';
import { expectToWithstand, expectToWithstandValues } from './rig/fuzz.ts';

const isMistake = (error: unknown) => error instanceof FileMistake && error.line >= 1;
const isRefusal = (error: unknown) => error instanceof Refusal;

const DOCUMENTS = {
  'a.yaml':
    'name: &n "Refund"\nsteps:\n  - id: *n\n    with: {sum: 1.5, to: [a, b]}\n    text: |\n      Hello\n',
  'a.toml':
    'name = "Refund"\n[[steps]]\nid = \'a\'\nwith = { sum = 1.5, to = ["a"] }\ntext = """\nHello"""\n',
  'a.json': '{"name": "Refund",\n "steps": [{"id": "a", "with": {"sum": 1.5, "to": ["a", null]}}]}',
};

test.each(Object.entries(DOCUMENTS))('a damaged %s is read, or refused with its line', (file, sample) => {
  const schema = z.strictObject({ name: z.string(), steps: z.array(z.looseObject({ id: z.string() })) });
  return expectToWithstand(
    [sample],
    (content) => readDocument({ file, content }, schema).lineOf(['steps', 0]),
    isMistake,
  );
});

test('a damaged table is read, or refused with its line', () => {
  const samples = [
    'output,expected\r\n"Hello, ""you""\nthere",pass\r\nBye,fail\r\n',
    'sep=;\nText;Expected\nHello;yes\n',
    'output\texpected\nHello\tpass\n',
    '{"output": "Hello", "expected": true}\n{"output": "Bye"}\n',
    '[{"output": "Hello", "more": {"a": [1]}}, {"output": "Bye"}]',
  ];
  const shape = { columns: { output: ['text'], expected: [] }, required: ['output'] };
  return expectToWithstand(
    samples,
    (text) => readTable({ file: 'a.csv', content: Buffer.from(text) }, shape),
    isMistake,
  );
});

const example = (file: string) =>
  readDocument({ file, content: readFileSync(join(ROOT, 'examples', file)) }, z.looseObject({})).value;
const asYaml = (value: unknown) => ({ file: 'a.yaml', content: JSON.stringify(value) });

test('a damaged workflow is read, or refused with its line', () =>
  expectToWithstandValues(
    [example('support-reply/workflow.yaml')],
    (value) => readWorkflow(asYaml(value)),
    isMistake,
  ));

test('a damaged case is read, or refused with its line', () => {
  const { workflow } = readWorkflow(asYaml(example('support-reply/workflow.yaml')));
  const sample = {
    format: 1,
    id: 'case_1',
    workflow: workflow.name,
    title: 'No promise',
    inputs: { order: 'A-1' },
    recording: [{ step: 'draft', fingerprint: 'a', outputs: { reply: 'Hello' } }],
    expect: [
      { kind: 'equals', ref: 'lookup.facts.days', value: 3 },
      { kind: 'rule', ref: 'outputs.reply', rule: { family: 'forbid', phrases: ['guarantee'] } },
    ],
  };
  const read = (value) => [readCase(asYaml(value)), readExpectations(asYaml(value.expect ?? null), workflow)];
  return expectToWithstandValues([sample], read, isMistake);
});

test('a damaged experiment or eval is read, or refused', () => {
  const sample = {
    experiment: { ...example('returns-desk/experiments/tone.yaml'), evals: ['evals/**/*.y?ml'], repeats: 2 },
    eval: example('returns-desk/evals/refund.yaml'),
    template: {
      dataset: 'rows.csv',
      task: '{{ask}}',
      expect: [{ family: 'pattern', regex: '{{ask}}', min: '{{n}}' }],
    },
    rows: 'id,ask,n\na,When?,1\nb,Why?,2\n',
  };
  const read = async (value) => {
    const files = {
      'experiments/a.yaml': JSON.stringify(value.experiment),
      'evals/a.yaml': JSON.stringify(value.eval),
      'evals/b.yaml': JSON.stringify(value.template),
      'evals/rows.csv': String(value.rows),
    };
    const project = { paths: Object.keys(files), read: async (path) => files[path] ?? '' };
    const experiment = await readExperiment(project, 'a');
    fixSlots((await readEvals(project, experiment)).evals, experiment.variants, experiment.value.repeats);
  };
  return expectToWithstandValues([sample], read, (error) => isMistake(error) || isRefusal(error));
});

test('proposals from a damaged policy quote it exactly', () => {
  const sample =
    '# Replies\nNever:\n- say "soon" or share card numbers\nKeep replies under 120 words, and link only to example.com. This applies\nto all.';
  return expectToWithstand([sample], async (text) => {
    const { data } = ProposalRequest.safeParse({ policy: text.slice(0, 50_000), use_model: false });
    if (!data) return;
    const codePoints = Array.from(data.policy);
    const { proposals } = Proposals.parse(await new Proposer(undefined!).propose('co_1', data));
    for (const { source } of proposals)
      expect(source.quote).toBe(codePoints.slice(source.start, source.end).join(''));
  });
});

test("a test runner's damaged report is read as far as it goes", () => {
  const samples = [
    '✖ failing tests:\n\ntest at a.js:1\n✖ adds (1.5ms)\n  Error: no\n    at node:a\nℹ pass 0\n',
    '=== FAILURES ===\n___ test_adds ___\nE   assert 1\na.py:3: Error\n=== 1 failed ===\n',
    '  1 failing\n  1) sums\n     adds:\n  Error\n--- FAIL: TestA (0s)\nnot ok 1 - adds\nok  a 0.1s\n',
  ];
  return expectToWithstand(samples, (output) => [failedTests(output, 'node'), ranNoTest(output)]);
});

test('a damaged pack is refused, or holds exactly what would be packed so', () => {
  const sample = Buffer.from(packBlobs(['one', '', 'three'].map((text) => Buffer.from(text))));
  const read = (text: string) => {
    const pack = Buffer.from(text, 'latin1');
    expect(pack.equals(packBlobs(unpackBlobs(pack)))).toBe(true);
  };
  return expectToWithstand([sample.toString('latin1')], read, isRefusal);
});

test('a manifest with damaged paths is refused, or stays inside its folder', () => {
  const read = (text: string) => {
    const [path = '', link = '', target = '', dir = ''] = text.slice(0, MAX_PATH_LENGTH).split(' ');
    checkManifest({ dir, files: [{ path, hash: '0'.repeat(64), size: 1 }], links: [{ path: link, target }] });
    for (const name of [path, link, dir]) expect(name).not.toMatch(/^\/|(^|\/)\.\.(\/|$)/);
  };
  return expectToWithstand(['app/src/a.js app/lib/latest ../src/a.js app'], read, isRefusal);
});

const NODE = { 'package.json': '{}', 'agent.js': '' };
const PROJECT_FILES: [string, string, Record<string, string>][] = [
  [
    'README.md',
    '# Demo\n## Usage\n```sh\nKEY=1 node agent.js "Refund order 7" | cat\ncurl -X POST localhost:3000/run -d \'{"task":"Go"}\'\n```\nTry "Refund it".',
    NODE,
  ],
  [
    'package.json',
    '{"name":"a","bin":{"a":"agent.js"},"engines":{"node":">=20"},"scripts":{"start":"node agent.js","test":"vitest"},"dependencies":{"openai":"1"}}',
    NODE,
  ],
  [
    'agent.js',
    "import OpenAI from 'openai';\nconst { KEY } = process.env, url = process.env.API_URL ?? 'https://api.example.com';\napp.post('/run', go).listen(3000, process.argv[2]);",
    NODE,
  ],
  [
    '.env.example',
    '# Keys\nexport OPENAI_API_KEY="sk-your-key" # needed\nDATABASE_URL=postgres://a:b@localhost/c\n',
    NODE,
  ],
  ['Dockerfile', 'FROM node:22\nENV PORT=3000 \\\n  A="b"\nEXPOSE 3000\nCMD ["node", "agent.js"]\n', NODE],
  [
    'compose.yml',
    'services:\n  db:\n    image: postgres:16\n  app:\n    build: .\n    environment: [A=b]\n    ports: ["80:3000"]\n',
    NODE,
  ],
  [
    'schema.sql',
    "-- Orders\nCREATE TABLE orders (id int PRIMARY KEY, sum numeric(8,2) CHECK (sum > 0), who int REFERENCES people(id), note text DEFAULT 'a');\nALTER TABLE orders ADD UNIQUE (who);",
    NODE,
  ],
  [
    'schema.prisma',
    'model Order {\n  id Int @id\n  who Person @relation(fields: [whoId], references: [id])\n  @@map("orders")\n}\n',
    NODE,
  ],
  [
    'openapi.yaml',
    'openapi: 3.1.0\ninfo: {title: A}\nservers: [{url: "https://api.example.com/v1"}]\npaths: {/a: {get: {}}}\n',
    NODE,
  ],
  [
    'pyproject.toml',
    '[project]\nname = "a"\nrequires-python = ">=3.11"\ndependencies = ["openai[a]>=1"]\n[project.scripts]\na = "agent:main"\n',
    { 'agent.py': '' },
  ],
  [
    'agent.py',
    'import os, sys\nfrom openai import OpenAI\nkey = os.getenv("KEY", "a")\nparser.add_argument("--task", required=True)\nif __name__ == "__main__":\n    main(sys.argv[1])\n',
    { 'requirements.txt': 'openai' },
  ],
  [
    'main.go',
    'package main\nimport "os"\nfunc main() { run(os.Getenv("KEY"), os.Args[1], flag.String("task", "", "")) }\n',
    { 'go.mod': 'module a\ngo 1.22\n' },
  ],
];

test.each(PROJECT_FILES)('discovery makes what it can of a damaged %s', (name, sample, others) =>
  expectToWithstand([sample], async (content) => {
    const files = { ...others, [name]: content };
    Discovery.parse(await discover({ paths: Object.keys(files), read: async (path) => files[path] }));
  }),
);

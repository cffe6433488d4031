import { CommitmentsFile, Plan, RulesFile, TasksFile, ToolsFile } from '@rulehold/contracts/declarations';
import { EvalFile, ExperimentFile } from '@rulehold/contracts/experiment-files';
import { NewExpectations } from '@rulehold/contracts/workflows';
import { readDocument, readTable } from '@rulehold/documents';
import { fixSlots } from '@rulehold/evals';
import { readCase, readWorkflow } from '@rulehold/workflows';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { many, named, text } from './rig/stated-limits.ts';

const asYaml = (value: unknown, length = 0) => ({
  file: 'a.yaml',
  content: JSON.stringify(value).padEnd(length),
});
const read = (schema: z.ZodType, value: unknown) => readDocument(asYaml(value), schema);
const table = (content: string) => readTable({ file: 'a.csv', content }, { columns: {} });
const withIds = (count: number, fields: object) => many(count, (n) => ({ id: `id_${n}`, ...fields }));
const workflow = (steps: object[], length?: number) => readWorkflow(asYaml({ name: 'a', steps }, length));
const step = (fields: object) => workflow([{ id: 'a', prompt: 'Hi', out: { reply: 'text' }, ...fields }]);

const RULE = { family: 'forbid', phrases: ['soon'] };
const TOOL = { name: 'shop', host: 'shop.example' };
const EXPECTED = { kind: 'equals', ref: 'outputs', value: 1 };
const CASE = { format: 1, id: 'case_1', workflow: 'a', title: 'A', inputs: {}, expect: [EXPECTED] };

/** The figures are written out as the manual states them, so that a changed constant shows here. */
const FILE_LIMITS: [what: string, usual: number, limit: number, read: (size: number) => unknown][] = [
  [
    'characters of a document',
    5000,
    10_000_000,
    (n) => readDocument({ ...asYaml(1, n), file: 'a.json' }, z.int()),
  ],
  [
    'tokens of a document',
    2000,
    1_500_000,
    (n) => readDocument({ file: 'a.toml', content: ''.padEnd(n, '#') }, z.unknown()),
  ],
  ['columns of JSON rows', 5, 1000, (n) => table(JSON.stringify(named(n, 'a')))],
  ['columns of a table', 5, 1000, (n) => table(`${many(n, String).join()}\na`)],
  ['rows of a table', 500, 250_000, (n) => table(`a,b${'\n1,2'.repeat(n)}`)],
  ['declared rules', 5, 200, (n) => read(RulesFile, { rule: withIds(n, { family: 'at_most_once' }) })],
  ['tasks', 3, 50, (n) => read(TasksFile, { task: withIds(n, { text: 'Go' }) })],
  ['characters of a task', 100, 20_000, (n) => read(TasksFile, { task: withIds(1, { text: text(n) }) })],
  [
    'follow-ups',
    2,
    50,
    (n) => read(TasksFile, { task: withIds(1, { text: 'Go', follow_ups: many(n, String) }) }),
  ],
  ['tools', 3, 50, (n) => read(ToolsFile, { tool: many(n, () => TOOL) })],
  [
    'starting records',
    5,
    1000,
    (n) => read(ToolsFile, { tool: [{ ...TOOL, data: { orders: withIds(n, {}) } }] }),
  ],
  ['steps of a plan', 2, 30, (n) => read(Plan, { task: 'a', step: many(n, () => ({ tool: 'refund' })) })],
  ['commitments', 1, 10, (n) => read(CommitmentsFile, { commitment: withIds(n, { says: 'No.' }) })],
  [
    'characters of a commitment',
    30,
    400,
    (n) => read(CommitmentsFile, { commitment: withIds(1, { says: text(n) }) }),
  ],
  ['bytes of a workflow', 2000, 200_000, (n) => workflow(withIds(1, { run: 'true' }), n)],
  ['steps of a workflow', 4, 50, (n) => workflow(withIds(n, { run: 'true' }))],
  ['checks of a step', 1, 20, (n) => step({ checks: many(n, () => ({ rule: RULE })) })],
  ['seconds of a step', 120, 1800, (n) => step({ timeout_seconds: n })],
  ['bytes of a case', 2000, 2_000_000, (n) => readCase(asYaml(CASE, n))],
  [
    'expectations of a case',
    2,
    50,
    (n) =>
      read(
        NewExpectations,
        many(n, () => EXPECTED),
      ),
  ],
  ['turns of an eval', 2, 50, (n) => read(EvalFile, { turns: many(n, String) })],
  ['expectations of an eval', 3, 100, (n) => read(EvalFile, { task: 'Go', expect: many(n, () => RULE) })],
  ['repeats of an experiment', 3, 100, (n) => read(ExperimentFile, { repeats: n })],
  [
    'variants',
    1,
    20,
    (n) => read(ExperimentFile, { variants: Object.fromEntries(many(n, (i) => [`v${i}`, {}])) }),
  ],
  ['trials of an experiment at once', 16, 200, (n) => read(ExperimentFile, { concurrency: n })],
  [
    'slots',
    50,
    10_000,
    (n) =>
      fixSlots(
        many(n, (i) => ({ name: `e${i}`, turns: ['Go'] })),
        [{ name: null, env: {} }],
        1,
      ),
  ],
];

for (const [what, usual, limit, readAt] of FILE_LIMITS) {
  test(`${what}: ${10 * usual} and ${limit} are read, and one more is refused by name`, () => {
    readAt(10 * usual);
    readAt(limit);
    expect(() => readAt(limit + 1)).toThrow(
      new RegExp(String.raw`\b(${limit}|${limit.toLocaleString('en')})\b`),
    );
  });
}

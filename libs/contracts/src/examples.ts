import { z } from 'zod';
import { storedText, Timestamp, wellFormedText } from './fields.ts';
import { OutputRuleDefinition, Passage } from './output-rules.ts';
import { pageOf, PageQuery } from './paging.ts';
import { defineRoute } from './route.ts';

export const MAX_EXAMPLES = 500;
const MAX_EXAMPLE_LENGTH = 20_000;
export const EXAMPLES_TIMEOUT_MS = 20_000;
const MAX_EXAMPLES_TIMEOUT_MS = 120_000;

const Mark = z.enum(['pass', 'fail']);

export const NewExample = z.strictObject({
  output: storedText(MAX_EXAMPLE_LENGTH).refine((text) => text.trim() !== '', 'must not be blank'),
  input: storedText(MAX_EXAMPLE_LENGTH, 0).optional(),
  expected: Mark.describe('What the rule should say of this output.'),
  note: storedText(2000, 0).optional(),
});
export type NewExample = z.infer<typeof NewExample>;

export const Example = z
  .object({
    id: z.string(),
    output: z.string(),
    input: z.string().nullable(),
    expected: Mark,
    note: z.string().nullable(),
    created_at: Timestamp,
  })
  .meta({ id: 'Example' });
export type Example = z.infer<typeof Example>;

export const ExampleFile = z.strictObject({
  file_name: storedText(255).describe('Such as `replies.csv` or `replies.jsonl`.'),
  content: wellFormedText,
  encoding: z
    .enum(['text', 'base64'])
    .default('text')
    .describe("With `base64`, `content` is the file's bytes, so that UTF-16 can be read too."),
});
export type ExampleFile = z.infer<typeof ExampleFile>;

export const ExampleImport = z.object({
  added: z.int(),
  updated: z.int().describe('Rows whose output and input were there already. They take the new mark.'),
});
export type ExampleImport = z.infer<typeof ExampleImport>;

export const ExampleReport = z
  .object({
    total: z.int(),
    right: z.int(),
    wrong: z.array(Example.extend({ result: Mark, passages: z.array(Passage) })),
    unjudged: z
      .array(z.object({ id: z.string(), detail: z.string() }))
      .describe('Neither right nor wrong: the rule gave no result, for the cause named.'),
  })
  .meta({ id: 'ExampleReport' });
export type ExampleReport = z.infer<typeof ExampleReport>;

export const ExampleRun = z.strictObject({
  definition: OutputRuleDefinition.optional().describe('A draft to try in place of the saved definition.'),
  timeout_ms: z.int().min(1000).max(MAX_EXAMPLES_TIMEOUT_MS).default(EXAMPLES_TIMEOUT_MS),
});
export type ExampleRun = z.infer<typeof ExampleRun>;

const READ = { who: 'company', scope: 'rules:read' } as const;
const WRITE = { who: 'company', scope: 'rules:write' } as const;

export const exampleRoutes = {
  listExamples: defineRoute({
    method: 'GET',
    path: '/v1/rules/{id}/examples',
    summary: "List a rule's examples",
    access: READ,
    query: PageQuery,
    answer: pageOf(Example),
  }),
  addExample: defineRoute({
    method: 'POST',
    path: '/v1/rules/{id}/examples',
    summary: 'Mark an output as one that the rule should pass or fail',
    description: 'An example with the same output and input takes the new mark.',
    access: WRITE,
    body: NewExample,
    status: 201,
    answer: Example,
    idempotency: 'stored',
  }),
  importExamples: defineRoute({
    method: 'POST',
    path: '/v1/rules/{id}/examples/import',
    summary: 'Import examples from CSV or JSON Lines',
    description: 'A mistake is named as `FILE:LINE`, and then nothing is imported.',
    access: WRITE,
    body: ExampleFile,
    status: 201,
    answer: ExampleImport,
    idempotency: 'stored',
  }),
  runExamples: defineRoute({
    method: 'POST',
    path: '/v1/rules/{id}/examples/run',
    summary: 'Find the examples that a version or a draft gets wrong',
    description: "Free. Calls to the operator's model count against the daily quota.",
    access: READ,
    body: ExampleRun,
    answer: ExampleReport,
  }),
  removeExample: defineRoute({
    method: 'DELETE',
    path: '/v1/rules/{id}/examples/{example_id}',
    summary: 'Delete an example',
    access: WRITE,
    status: 204,
  }),
};

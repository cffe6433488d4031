import { OUTPUT_FAMILIES, type OutputFamily } from '@rulehold/contracts/output-rules';
import { inWords } from '../../ui/format';
import { formOf, withValue, type DefinitionField, type Draft } from './definition-fields';

const FAMILY_NAMES: Record<string, string> = {
  forbid: 'Forbidden phrases',
  require: 'Required phrases',
  pattern: 'Pattern',
  count: 'Length',
  letter_case: 'Letter case',
  language: 'Language',
  json: 'JSON',
  personal_data: 'Personal data',
  secrets: 'Secrets',
  links: 'Links',
  grounded: 'Grounded in the input',
  script: 'Script',
  judged: 'Judged by a model',
} satisfies Record<OutputFamily, string>;

const FIELD_NAMES: Record<string, string> = {
  min: 'At least',
  max: 'At most',
  is: 'Must be',
  what: 'Must come from the input',
  from_input: 'Or phrases from the input',
  schema: 'JSON Schema',
  source: 'JavaScript',
  needs_input: 'The model reads the input too',
  allow_fence: 'Allow a code fence',
  'when.output_matches': 'Only when the output matches',
  'when.input_matches': 'Only when the input matches',
};

/** For options whose contract says nothing. */
const FIELD_HINTS: Record<string, string> = {
  tool: 'A declared name or a host name, such as api.stripe.com.',
  operation: 'A declared name, or a method and path, such as POST /v1/refunds.',
  operations: 'A list of operations, such as ["refund", "replace"].',
  field: 'An argument of the call, dotted if it is nested.',
  values: 'A list, such as ["EUR", "USD"].',
  suffixes: 'Allowed endings, such as @example.com.',
  key: 'The arguments that make two calls the same one.',
  entity: 'The argument that names what is acted on.',
  before: 'The operation that must have succeeded first.',
  rule: 'The definition of an output rule, such as {"family": "secrets"}.',
};
const FORMAT_HINTS: Record<string, string> = { lines: 'One a line.', json: 'Written as JSON.' };

export function fieldHint({ path, kind, hint }: DefinitionField): string {
  return [hint ?? FIELD_HINTS[path.join('.')], FORMAT_HINTS[kind]].filter(Boolean).join(' ');
}

export function readsOutputs({ family }: Draft): boolean {
  return OUTPUT_FAMILIES.some((each) => each === family);
}

export function familyName(family: string): string {
  return FAMILY_NAMES[family] ?? inWords(family);
}

export function fieldName({ path }: DefinitionField): string {
  return FIELD_NAMES[path.join('.')] ?? inWords(path.join(' '));
}

export function firstDraft(family: string): Draft {
  let draft: Draft = { family };
  for (const { path, kind, options, isRequired } of formOf(family).fields) {
    if (isRequired && kind === 'choice') draft = withValue(draft, path, options[0]);
    if (isRequired && kind === 'lines') draft = withValue(draft, path, []);
  }
  if (family === 'script')
    draft.source =
      "({ output }) => ({\n  pass: !output.includes('TODO'),\n  reason: 'Finish the draft.',\n})";
  return draft;
}

import { canonicalJson } from '@rulehold/contracts/json';
import type { OutputRuleDefinition, Passage } from '@rulehold/contracts/output-rules';
import { shorten } from '@rulehold/contracts/words';
import {
  type Miss,
  passageInWords,
  textOf,
  textOfValues,
  type Values,
} from '@rulehold/contracts/workflow-runs';
import { type CaseExpectation, NewExpectations } from '@rulehold/contracts/workflows';
import { readDocument, type Source } from '@rulehold/documents';
import { resolveType, valueAt } from './references.ts';
import { mapValues, type Types } from './value-type.ts';
import { type Execution, valuesOf } from './walk.ts';
import type { Workflow } from './workflow.ts';

const MAX_SHOWN_LENGTH = 1000;

interface Reading {
  output: string;
  input: string;
}

/** The passages that break the rule. None is a pass. */
export type RuleReader = (definition: OutputRuleDefinition, reading: Reading) => Promise<Passage[]>;

function shown(value: unknown): string {
  return shorten(JSON.stringify(value), MAX_SHOWN_LENGTH);
}

export function expectationInWords(expectation: CaseExpectation): string {
  const { ref } = expectation;
  if (expectation.kind === 'rubric') return expectation.sentence;
  if (expectation.kind !== 'rule') return `${ref} ${expectation.kind} ${shown(expectation.value)}`;
  const { rule } = expectation;
  return rule.family === 'judged' ? rule.sentence : `${ref} keeps the rule ${shown(rule)}`;
}

export function missInWords({ wanted, seen, passages }: Miss): string {
  const [passage] = passages;
  return `Wanted: ${wanted}\nSeen: ${passage ? passageInWords(passage) : seen}`;
}

/** Why an expectation cannot have this reference. */
export function referenceFault(
  workflow: Workflow<{ id: string; out: Types }>,
  ref: string,
): string | undefined {
  const roots = {
    inputs: workflow.inputs,
    ...Object.fromEntries(workflow.steps.map(({ id, out }) => [id, out])),
  };
  const outputs = mapValues(workflow.outputs, (from) => {
    const found = resolveType(roots, from);
    return ('type' in found ? found.type : undefined) ?? 'record';
  });
  const found = resolveType({ ...roots, outputs }, ref);
  return 'fault' in found ? found.fault : undefined;
}

/** Reads a file of expectations about a workflow. Throws `FileMistake`. */
export function readExpectations(source: Source, workflow: Workflow): NewExpectations {
  const { value, mistake } = readDocument(source, NewExpectations);
  for (const [index, { ref }] of value.entries()) {
    const fault = referenceFault(workflow, ref);
    if (fault) throw mistake([index, 'ref'], fault);
  }
  return value;
}

function holds(expectation: Extract<CaseExpectation, { value: unknown }>, value: unknown): boolean {
  const wanted = canonicalJson(expectation.value);
  if (expectation.kind === 'equals') return canonicalJson(value) === wanted;
  if (Array.isArray(value)) return value.some((item) => canonicalJson(item) === wanted);
  return textOf(value).includes(textOf(expectation.value));
}

/** A reference with no dot stands for all the values of a step or of the run. */
function textAt(ref: string, value: unknown): string {
  if (ref.includes('.')) return textOf(value);
  const all = Object.values(value as Values);
  return all.length === 1 ? textOf(all[0]) : textOfValues(value as Values);
}

/** A rule's input: the run's inputs, and what the steps behind the value made of them before it. */
function inputFor({ inputs, steps }: Execution, behind: readonly string[]): string {
  const received = steps.filter(({ id }) => behind.includes(id)).map((step) => step.inputs);
  const lines = [inputs, ...received].flatMap((values) =>
    Object.entries(values).map(([name, value]) => textOfValues({ [name]: value })),
  );
  return [...new Set(lines)].join('\n');
}

/** Undefined if the execution meets the expectation. `behind` are the steps that gave the value. */
export async function findMiss(
  expectation: CaseExpectation,
  execution: Execution,
  behind: readonly string[],
  readRule: RuleReader,
): Promise<Miss | undefined> {
  const { ref } = expectation;
  const wanted = expectationInWords(expectation);
  const value = valueAt(valuesOf(execution), ref);
  if (value === undefined) return { wanted, seen: `There is no ${ref}.`, passages: [] };
  const seen = shown(value);
  if ('value' in expectation) return holds(expectation, value) ? undefined : { wanted, seen, passages: [] };

  const reading = { output: textAt(ref, value), input: inputFor(execution, behind) };
  const definition: OutputRuleDefinition =
    expectation.kind === 'rule'
      ? expectation.rule
      : { family: 'judged', sentence: expectation.sentence, needs_input: reading.input !== '' };
  const passages = await readRule(definition, reading);
  return passages.length > 0 ? { wanted, seen, passages } : undefined;
}

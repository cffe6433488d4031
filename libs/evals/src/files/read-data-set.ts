import { MAX_TASK_CHARACTERS } from '@rulehold/contracts/declarations';
import { readTable, type Source, type TableRow } from '@rulehold/documents';
import type { Eval, PlacedExpectation } from './eval.ts';
import { mistakeAt, type Place } from './project.ts';
import { columnsIn, fillTemplate } from './template.ts';
import { readExpectation, type Written } from './written-expectations.ts';

const MAX_ID_LENGTH = 100;
const ANSWERS = ['output', 'response', 'answer', 'reply', 'completion'];
const EXPECTED = ['expected_output', 'expected_answer', 'reference', 'ideal', 'target', 'ground_truth'];
const FAMILIES = { expected: 'require', forbidden: 'forbid' };

export interface DataSetUse {
  name: string;
  hasAgent: boolean;
  /** From the YAML eval that names the data set, if one does. */
  template?: { place: Place; turns: string[] | undefined; output: string | undefined };
  expect: Written[];
}

type CellOf = (column: string) => string;

function headingsFor(hasAgent: boolean): Record<string, string[]> {
  return {
    id: ['case_id', 'test_id', 'case'],
    task: ['input', 'prompt', 'question', 'query', 'request', 'message'],
    // A column of answers is what the agent should say or, with no agent, what one did say.
    expected: hasAgent ? [...EXPECTED, ...ANSWERS] : EXPECTED,
    forbidden: ['must_not_say', 'not_expected'],
    ...(!hasAgent && { output: [...ANSWERS, 'actual', 'actual_output', 'text'] }),
  };
}

const simplified = (name: string): string => name.toLowerCase().replaceAll(/[^\p{L}\p{N}]/gu, '');

/** Placeholders go by a column's heading, which the table may have replaced with the usual name for it. */
function findColumn(name: string, columns: string[], headings: Record<string, string[]>): string | undefined {
  const isMeant = (heading: string): boolean => simplified(heading) === simplified(name);
  return (
    columns.find(isMeant) ??
    columns.find((column) => Object.hasOwn(headings, column) && headings[column]?.some(isMeant))
  );
}

/** Without these, a row with a cell such as "question" would look more like the header than the header does. */
function withOwnHeadings(headings: Record<string, string[]>, own: string[]): Record<string, string[]> {
  const usual = Object.entries(headings).flat(2).map(simplified);
  const others = own.filter((name) => !usual.includes(simplified(name)));
  return { ...Object.fromEntries(others.map((name) => [name, []])), ...headings };
}

/** With no YAML eval to say otherwise, `expected` must occur in the answer and `forbidden` must not. */
function impliedBy(columns: string[], used: string[], file: string): Written[] {
  return Object.entries(FAMILIES)
    .filter(([column]) => columns.includes(column) && !used.includes(column))
    .map(([column, family]) => ({
      value: { family, phrases: [`{{${column}}}`] },
      placeOf: () => ({ file, line: 1 }),
    }));
}

/** An expectation that names an empty cell is left out for that row. */
function expectationReader(written: Written): (cellOf: CellOf, place: Place) => PlacedExpectation[] {
  const columns = columnsIn(written.value);
  if (columns.length === 0) {
    const fixed = [readExpectation({ ...written, value: fillTemplate(written.value, String) })];
    return () => fixed;
  }
  return (cellOf, place) => {
    if (columns.some((column) => cellOf(column).trim() === '')) return [];
    const value = fillTemplate(written.value, (column) => cellOf(column).trim());
    return [readExpectation({ value, placeOf: () => place })];
  };
}

function rowName({ cells }: TableRow, index: number): string {
  const id = (cells.id ?? '').replaceAll(/[\p{Cc}\s]+/gu, ' ').trim();
  return id.slice(0, MAX_ID_LENGTH).toWellFormed() || String(index + 1);
}

function checkTurns(turns: string[], place: Place): void {
  if (turns.some((text) => text.trim() === '')) throw mistakeAt(place, 'the task is empty');
  if (turns.some((text) => text.length > MAX_TASK_CHARACTERS))
    throw mistakeAt(place, `the task is longer than ${MAX_TASK_CHARACTERS} characters`);
}

/** One eval for each row of a CSV, TSV or JSON Lines file. */
export function readDataSet(source: Source, { name, hasAgent, template, expect }: DataSetUse): Eval[] {
  const { file } = source;
  const headings = headingsFor(hasAgent);
  const isTemplated = (hasAgent ? template?.turns : template?.output) !== undefined;
  const required = isTemplated ? [] : [hasAgent ? 'task' : 'output'];
  const placeholders = columnsIn([template?.turns, template?.output, expect.map(({ value }) => value)]);
  const { columns, rows } = readTable(source, { columns: withOwnHeadings(headings, placeholders), required });
  if (rows.length === 0) throw mistakeAt({ file, line: 1 }, 'the data set has no rows');

  const named = new Map<string, string>();
  const noteColumns = (value: unknown, place: Place): void => {
    for (const placeholder of columnsIn(value)) {
      const column = findColumn(placeholder, columns, headings);
      if (column === undefined)
        throw mistakeAt(place, `${file} has no column "${placeholder}"; it has ${columns.join(', ')}`);
      named.set(placeholder, column);
    }
  };
  for (const { value, placeOf } of expect) noteColumns(value, placeOf([]));
  if (template) noteColumns([template.turns, template.output], template.place);
  const implied = template ? [] : impliedBy(columns, [...named.values()], file);
  const readers = [...implied, ...expect].map(expectationReader);

  return rows.map((row, index) => {
    const place = { file, line: row.line };
    const cellOf: CellOf = (column) => row.cells[named.get(column) ?? column] ?? '';
    const fill = (text: string): string => String(fillTemplate(text, cellOf));
    const turns = template?.turns?.map(fill) ?? [cellOf('task').trim()];
    if (hasAgent) checkTurns(turns, place);
    return {
      name: `${name}/${rowName(row, index)}`,
      place,
      turns,
      output: hasAgent ? null : fill(template?.output ?? '{{output}}'),
      script: null,
      expect: readers.flatMap((read) => read(cellOf, place)),
    };
  });
}

import { isRecord, parseJson } from '@rulehold/contracts/json';
import { FileMistake } from '../file-mistake.ts';
import { parseJsonFile } from '../formats/json.ts';
import { describeMissing, nameColumns } from './headings.ts';
import { checkTableSize } from './table-size.ts';
import type { Table, TableRow, TableShape } from './table.ts';

/** Strings are matched too, so that the digits inside them are passed over. */
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

interface Entry {
  line: number;
  value: unknown;
}

function entriesOf(file: string, text: string): Entry[] {
  if (text.trimStart().startsWith('[')) {
    const { value, lineOf } = parseJsonFile(file, text);
    checkTableSize(file, (value as unknown[]).length);
    return (value as unknown[]).map((item, index) => ({ line: lineOf([index]), value: item }));
  }
  const rows = text.trimEnd().split('\n');
  checkTableSize(file, rows.length);
  return rows.flatMap((row, index) =>
    row.trim() === '' ? [] : [{ line: index + 1, value: parseJson(row.trim()) }],
  );
}

const isTooLong = (cell: unknown): boolean =>
  typeof cell === 'number' && Math.abs(cell) > Number.MAX_SAFE_INTEGER;

/** A long id was rounded in parsing, and could name another row. Its digits are read again, as text. */
function restoreLongNumbers(file: string, text: string, entries: Entry[]): void {
  let quoted: Entry[] | undefined;
  for (const [index, { value }] of entries.entries()) {
    if (!isRecord(value)) continue;
    for (const key of Object.keys(value).filter((name) => isTooLong(value[name]))) {
      quoted ??= entriesOf(
        file,
        text.replaceAll(STRING_OR_NUMBER, (token) => (token.startsWith('"') ? token : `"${token}"`)),
      );
      const again = quoted[index]?.value;
      if (isRecord(again)) value[key] = again[key];
    }
  }
}

function cellOf(value: unknown): string {
  if (value === null || value === undefined) return '';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function toRow(file: string, { line, value }: Entry, shape: TableShape): TableRow {
  if (!isRecord(value))
    throw new FileMistake(
      file,
      line,
      'this is not one whole JSON object, as each row must be, with no comment or comma beside it',
    );
  const names = nameColumns(Object.keys(value), shape);
  const missing = describeMissing(names, shape);
  if (missing) throw new FileMistake(file, line, missing);
  const values = Object.values(value);
  return { line, cells: Object.fromEntries(names.map((name, index) => [name, cellOf(values[index])])) };
}

/** Reads JSON Lines, or one JSON array of objects. A value that is not text becomes its JSON. */
export function readJsonRows(file: string, text: string, shape: TableShape): Table {
  const entries = entriesOf(file, text);
  if (entries.every(({ value }) => isRecord(value))) restoreLongNumbers(file, text, entries);
  const rows = entries.map((entry) => toRow(file, entry, shape));
  const columns = [...new Set(rows.flatMap(({ cells }) => Object.keys(cells)))];
  checkTableSize(file, rows.length, columns.length);
  const empty = Object.fromEntries(columns.map((name) => [name, '']));
  return { columns, rows: rows.map(({ line, cells }) => ({ line, cells: { ...empty, ...cells } })) };
}

import { CsvError, parse } from 'csv-parse/sync';
import { FileMistake } from '../file-mistake.ts';
import { withoutStacks } from '../without-stacks.ts';
import { describeMissing, nameColumns } from './headings.ts';
import { checkTableSize, MAX_COLUMNS, MAX_ROWS } from './table-size.ts';
import type { Table, TableRow, TableShape } from './table.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const MAX_ROWS_ABOVE_HEADER = 30;
const OPEN_QUOTE = 'a quotation mark opens a cell and nothing closes it';

interface Line {
  line: number;
  values: string[];
}

interface Header extends Line {
  delimiter: string;
  names: string[];
  /** How many of its headings the caller knows, and how many it has. */
  known: number;
  width: number;
}

/** A spreadsheet may save a million empty rows after its last. */
function withoutEmptyEnd(text: string, delimiter: string): string {
  let end = text.length;
  while (end > 0 && [delimiter, '\n', ' '].includes(text.charAt(end - 1))) end -= 1;
  const lineEnd = text.indexOf('\n', end);
  return lineEnd < 0 ? text : text.slice(0, lineEnd);
}

/** Whether a cell opened with a stray quotation mark, and took in the rows up to the next one. */
function hasSwallowedRows(values: string[], written: () => string): boolean {
  return values.some(
    (value) =>
      value.startsWith('"') && value.includes('\n') && !written().includes(value.replaceAll('"', '""')),
  );
}

/** The rows that are not blank, and the mistake that ended them early, if one did. */
function split(
  file: string,
  text: string,
  delimiter: string,
  to = MAX_ROWS + MAX_ROWS_ABOVE_HEADER + 2,
): { lines: Line[]; rows?: number; mistake?: FileMistake } {
  const lines: Line[] = [];
  let line = 1;
  let textLines: string[] | undefined;
  const collect = (values: string[], context: { lines: number }): string[] => {
    const written = (): string => (textLines ??= text.split('\n')).slice(line - 1, context.lines).join('\n');
    if (hasSwallowedRows(values, written)) throw new FileMistake(file, line, OPEN_QUOTE);
    if (values.some((value) => value.trim() !== '')) lines.push({ line, values });
    line = context.lines + 1;
    return [];
  };
  const options = { delimiter, to, record_delimiter: '\n', relax_column_count: true, relax_quotes: true };
  try {
    const all = withoutStacks(() =>
      parse(text, { ...options, ltrim: delimiter !== '\t', on_record: collect }),
    );
    return { lines, rows: all.length };
  } catch (error) {
    if (error instanceof FileMistake) return { lines, mistake: error };
    if (!(error instanceof CsvError)) throw error;
    const isOpenQuote = error.code === 'CSV_QUOTE_NOT_CLOSED';
    const reason = isOpenQuote ? OPEN_QUOTE : error.message;
    return { lines, mistake: new FileMistake(file, line, reason) };
  }
}

/** The header is the early row, under any delimiter, that names most known columns; else the first widest. */
function findHeaders(file: string, text: string, delimiters: string[], shape: TableShape): Header[] {
  const candidates = delimiters.flatMap((delimiter) =>
    split(file, text, delimiter, MAX_ROWS_ABOVE_HEADER + 1).lines.map((row): Header => {
      const names = nameColumns(row.values.slice(0, MAX_COLUMNS), shape);
      const known = new Set(names.filter((name) => Object.hasOwn(shape.columns, name))).size;
      return { ...row, delimiter, names, known, width: names.filter(Boolean).length };
    }),
  );
  const rank = (a: Header, b: Header): number =>
    b.known - a.known || Math.min(b.width, 2) - Math.min(a.width, 2) || a.line - b.line || b.width - a.width;
  const [best] = candidates.sort(rank);
  return best ? candidates.filter((candidate) => rank(best, candidate) === 0) : [];
}

function toRow(file: string, header: Header, { line, values }: Line): TableRow {
  if (values.slice(header.names.length).some((value) => value.trim() !== '')) {
    const counts = `this row has ${values.length} cells and the header has ${header.names.length}`;
    throw new FileMistake(
      file,
      line,
      `${counts}; put quotes around text that holds ${JSON.stringify(header.delimiter)}`,
    );
  }
  const cells = header.names.map((name, index) => [name, values[index] ?? ''] as const);
  return { line, cells: Object.fromEntries(cells.filter(([name]) => name !== '')) };
}

/** A Markdown table has a ruler under its header, and pads its cells. */
function withoutMarkdown(header: Header, body: Line[]): Line[] {
  const isRuler = header.delimiter === '|' && body[0]?.values.every((value) => /^(:?-+:?)?\s*$/.test(value));
  if (!isRuler) return body;
  return body.slice(1).map(({ line, values }) => ({ line, values: values.map((value) => value.trim()) }));
}

function readUnder(file: string, text: string, header: Header, shape: TableShape): Table {
  checkTableSize(file, 0, header.values.findLastIndex((heading) => heading.trim() !== '') + 1);
  const columns = header.names.filter(Boolean);
  const repeated = columns.find((name, index) => columns.indexOf(name) !== index);
  const fault = repeated
    ? `two columns are named "${repeated}"; rename one`
    : describeMissing(columns, shape);
  if (fault) throw new FileMistake(file, header.line, fault);

  const { lines, rows = 0, mistake } = split(file, withoutEmptyEnd(text, header.delimiter), header.delimiter);
  if (mistake) throw mistake;
  checkTableSize(file, rows - header.line, header.names.length);
  // Files that were joined end to end repeat their header.
  const headerText = header.values.join('\n');
  const body = lines.filter(({ line, values }) => line > header.line && values.join('\n') !== headerText);
  return { columns, rows: withoutMarkdown(header, body).map((line) => toRow(file, header, line)) };
}

export function readDelimited(file: string, text: string, shape: TableShape): Table {
  const declared = /^"?sep=(.)"?[,;\t]*$/im.exec(text.slice(0, text.indexOf('\n') + 1));
  const body = declared ? text.slice(declared[0].length) : text;
  const headers = findHeaders(file, body, declared?.[1] ? [declared[1]] : DELIMITERS, shape);

  // A table of one column has the same header under every delimiter: its rows decide.
  let first: unknown;
  for (const header of headers) {
    try {
      return readUnder(file, body, header, shape);
    } catch (mistake) {
      first ??= mistake;
    }
  }
  throw first ?? new FileMistake(file, 1, 'the file has no header row');
}

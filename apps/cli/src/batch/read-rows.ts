import { createHash } from 'node:crypto';
import type { CritiqueInput } from '@rulehold/contracts/critiques';
import { parseJson } from '@rulehold/contracts/json';
import { FileMistake, readTable, type TableRow } from '@rulehold/documents';
import { readSource } from '../read-text.ts';

const MAX_ROWS = 100_000;

type Subject = Pick<CritiqueInput, 'output' | 'input' | 'messages'>;

export interface Row {
  line: number;
  /** The file's own name for the row, if it has one. */
  id: string | null;
  subject: Subject;
}

export interface ColumnFlags {
  outputColumn?: string;
  inputColumn?: string;
}

function subjectOf(file: string, { line, cells }: TableRow, flags: ColumnFlags): Subject {
  const output = cells[flags.outputColumn ?? 'output'] ?? '';
  const input = cells[flags.inputColumn ?? 'input'];
  if (input) return { output, input };
  if (!cells.messages) return { output };
  const messages = parseJson(cells.messages);
  if (Array.isArray(messages)) return { output, messages };
  throw new FileMistake(file, line, 'messages must be a JSON array');
}

export function readRows(file: string, flags: ColumnFlags): Row[] {
  const { outputColumn, inputColumn } = flags;
  const columns = {
    id: [],
    messages: [],
    ...(outputColumn
      ? { [outputColumn]: [] }
      : { output: ['response', 'reply', 'answer', 'completion', 'text'] }),
    ...(inputColumn ? { [inputColumn]: [] } : { input: ['prompt', 'question', 'request'] }),
  };
  const required = [outputColumn ?? 'output', ...(inputColumn ? [inputColumn] : [])];
  const { rows } = readTable(readSource(file), { columns, required });
  if (rows.length === 0) throw new FileMistake(file, 1, 'it has no rows');
  const excess = rows[MAX_ROWS];
  if (excess)
    throw new FileMistake(file, excess.line, `a batch has at most ${MAX_ROWS} rows, so split the file`);
  return rows.map((row) => ({
    line: row.line,
    id: row.cells.id || null,
    subject: subjectOf(file, row, flags),
  }));
}

/** Names a judgment by what is judged and by which version, so that rows may be moved, added or repeated. */
export function keyOf(versionId: string, { subject }: Row): string {
  return `batch-${createHash('sha256')
    .update(JSON.stringify([versionId, subject]))
    .digest('hex')}`;
}

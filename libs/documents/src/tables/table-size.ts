import { FileMistake } from '../file-mistake.ts';

export const MAX_COLUMNS = 1000;
export const MAX_ROWS = 250_000;
/** Short rows are filled out, so a small file can make many cells. */
const MAX_CELLS = 5_000_000;

export function checkTableSize(file: string, rows: number, columns = 0): void {
  const limits = [
    [columns, MAX_COLUMNS, 'columns'],
    [rows, MAX_ROWS, 'rows'],
    [rows * columns, MAX_CELLS, 'cells'],
  ] as const;
  for (const [count, most, what] of limits) {
    if (count > most) throw new FileMistake(file, 1, `a table may have ${most} ${what}; split it`);
  }
}

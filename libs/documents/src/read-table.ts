import { decodeText, type Source } from './decode-text.ts';
import { FileMistake } from './file-mistake.ts';
import { readDelimited } from './tables/delimited.ts';
import { readJsonRows } from './tables/json-rows.ts';
import type { Table, TableShape } from './tables/table.ts';
import { withoutFence } from './without-fence.ts';

/** Reads CSV, TSV, JSON Lines or a JSON array of objects. The content says which, whatever the file's name. */
export function readTable(source: Source, shape: TableShape): Table {
  const text = withoutFence(decodeText(source));
  const opening = text.trimStart();
  if (opening === '') throw new FileMistake(source.file, 1, 'the file is empty');
  const isJson = /^(?:\/\/.*\n)?(?:\{|\[\s*[{\]])/.test(opening);
  return (isJson ? readJsonRows : readDelimited)(source.file, text, shape);
}

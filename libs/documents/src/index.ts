export { type Document, readDocument } from './read-document.ts';
export { decodeText, type Source } from './decode-text.ts';
export { FileMistake } from './file-mistake.ts';
export { readMark } from './read-mark.ts';
export { readTable } from './read-table.ts';
export type { Path } from './formats/parsed.ts';
export type { TableRow } from './tables/table.ts';
export { writeCsv } from './write-csv.ts';
export { writeDocument } from './write-document.ts';

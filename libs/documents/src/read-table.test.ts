import { expect, test } from 'vitest';
import { readMark, readTable, writeCsv } from './index.ts';

const SHAPE = { columns: { output: ['reply'], label: ['verdict'] }, required: ['output'] };
const read = (content: string) => readTable({ file: 'rows', content }, SHAPE);

test.each([
  ['commas', 'output,label\n"Hi, Zoë",yes\nBye,no\n'],
  ['semicolons', 'Output;Label\r\nHi, Zoë;yes\r\nBye;no'],
  ['tabs and other headings', ' REPLY \tVerdict\nHi, Zoë\tyes\nBye\tno'],
  ['a declared separator', 'sep=;\noutput;label\nHi, Zoë;yes\nBye;no'],
  ['a title and empty rows', 'Replies, March\n,\noutput,label,\n"Hi, Zoë",yes,\n,,\n\nBye,no,\n'],
  ['a Markdown fence', '```csv\noutput,label\n"Hi, Zoë",yes\nBye,no\n```\n'],
  ['Markdown', '| output  | label |\n|---------|:-----:|\n| Hi, Zoë | yes   |\n| Bye     | no    |\n'],
  ['a repeated header', 'output,label\n"Hi, Zoë",yes\noutput,label\nBye,no'],
  ['JSON Lines', '{"output":"Hi, Zoë","label":"yes"}\n\n{"Reply":"Bye","label":"no"}\n'],
  ['a JSON array', '[{"output":"Hi, Zoë","label":"yes"},\n{"output":"Bye","label":"no"}]'],
])('a table with %s gives the same rows', (_, content) => {
  expect(read(content).rows.map(({ cells }) => cells)).toEqual([
    { output: 'Hi, Zoë', label: 'yes' },
    { output: 'Bye', label: 'no' },
  ]);
});

test('a row knows the line where it starts', () => {
  expect(read('output,label\n"one\ntwo",yes\n\nthree,no').rows.map(({ line }) => line)).toEqual([2, 5]);
});

test('a cell may open with a quotation, typed or escaped', () => {
  const { rows } = read('output,label\n"Hi" she said,yes\n"""Hi""\nshe said",no');
  expect(rows.map(({ cells }) => cells.output)).toEqual(['"Hi" she said', '"Hi"\nshe said']);
});

test('a long id keeps its digits', () => {
  const row = '{"id":12345678901234567891,"output":{"said":"a \\"1\\"","times":2}}';
  for (const content of [row, `[${row}]`]) {
    expect(read(content).rows[0]?.cells).toEqual({
      id: '12345678901234567891',
      output: '{"said":"a \\"1\\"","times":2}',
    });
  }
});

test('a table of one column may hold commas', () => {
  expect(read('output\nHi, Zoë').rows[0]?.cells).toEqual({ output: 'Hi, Zoë' });
});

test.each([
  ['text,label\na,yes', 'rows:1: there is no column named "output" or "reply"; found: text, label'],
  ['output,label\nHi, Zoë,yes', 'rows:2: this row has 3 cells and the header has 2'],
  ['output,label\na,yes\n"b,no\nc,no', 'rows:3: a quotation mark opens a cell'],
  ['output,label\n"a,yes\nb,no\n"c",no', 'rows:2: a quotation mark opens a cell'],
  ['output,Output\na,b', 'rows:1: two columns are named "output"'],
  ['{"output":"a"}\n{"output":', 'rows:2: this is not one whole JSON object'],
  ['// March\n{"output":"a"}', /rows:1: .*no comment/],
  [' \n', 'rows:1: the file is empty'],
])('what cannot be read is refused with its line (%#)', (content, message) => {
  expect(() => read(content)).toThrow(message);
});

test('marks are read as people write them, and doubt is not a mark', () => {
  expect([' Pass', 'YES', '1', '✔️'].map(readMark)).toEqual([true, true, true, true]);
  expect(['FAIL', 'n', 'False'].map(readMark)).toEqual([false, false, false]);
  expect(['', 'x', 'maybe'].map(readMark)).toEqual([undefined, undefined, undefined]);
});

test('written text is never a formula, and numbers stay numbers', () => {
  expect(writeCsv([['=1+1', ' @a', 'say "hi",\nthen', -3, null]])).toBe(
    `'=1+1,' @a,"say ""hi"",\nthen",-3,\r\n`,
  );
});

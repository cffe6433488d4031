import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { decodeText, readDocument } from './index.ts';

const Plan = z.strictObject({
  name: z.string(),
  step: z.array(z.strictObject({ id: z.string(), tries: z.number().optional() })),
});
const read = (file: string, content: string | Uint8Array) => readDocument({ file, content }, Plan);
const readAny = (file: string, content: string) => readDocument({ file, content }, z.unknown()).value;

const FILES = {
  'plan.yaml': 'name: Café\nstep:\n  - id: a\n  - id: b\n    tries: 2\n',
  'plan.toml': 'name = "Café"\nstep = [\n{ id = "a" },\n{ id = "b",\ntries = 2 }]\n',
  'plan.json': '{"name": "Café",\n"step": [\n{"id": "a"},\n{"id": "b",\n"tries": 2}]}\n',
};

describe.each(Object.entries(FILES))('%s', (file, text) => {
  test('reads the same however an editor saved it', () => {
    const windows = text.replaceAll('\n', '\r\n');
    const utf16 = Buffer.from(`\uFEFF${windows}`, 'utf16le');
    const forms = [
      text,
      Buffer.from(`\uFEFF${text}`),
      utf16,
      Buffer.from(utf16).swap16(),
      Buffer.from(windows, 'latin1'),
    ];
    for (const content of forms) {
      expect(read(file, content).value).toEqual({ name: 'Café', step: [{ id: 'a' }, { id: 'b', tries: 2 }] });
    }
  });

  test('names the line and the field of a wrong value or a misspelt key', () => {
    expect(() => read(file, text.replace('2', '"two"'))).toThrow(`${file}:5: step[1].tries: `);
    expect(() => read(file, text.replace('tries', 'trys'))).toThrow(`${file}:5: step[1].trys: unknown field`);
  });

  test('places a later mistake at the nearest line that exists', () => {
    expect(read(file, text).mistake(['step', 0, 'tries'], 'is needed').message).toBe(`${file}:3: is needed`);
  });
});

test.each([
  ['a.yaml', 'a: 1\nb: 2\na: 3', 'a.yaml:3: this key is given twice'],
  ['a.yaml', 'a:\n\tb: 2', 'a.yaml:2: YAML cannot be indented with tabs'],
  ['a.yaml', 'a: 1\nb: *bold', 'a.yaml:2: the alias *bold names no earlier anchor'],
  ['a.yaml', 'a: &x\n  b: *x', 'a.yaml:2: the alias *x refers to itself'],
  ['a.toml', 'a = 1\nb = nope', 'a.toml:2: not valid TOML'],
  ['a.json', '{\n"a": 1,\n}', /a\.json:[23]: not valid JSON/],
  ['a.json', '{\n"a": 1,\n"a": 2}', 'a.json:3: the key "a" is given twice'],
  ['a.json', '['.repeat(100_000), 'a.json:1: it is nested too deeply'],
])('broken syntax in %s is given with its line (%#)', (file, content, message) => {
  expect(() => readAny(file, content)).toThrow(message);
});

test.each([
  ['a.yaml', 'name: 2024\nstep: []', 'put quotes around it'],
  ['a.yaml', 'name: a\nstep:\n  id: b', 'begin each entry with "- "'],
  ['a.yaml', 'name: a\nstep: [{ id: b, tries: 2 times }]', 'write it like 1250.5'],
  ['a.yaml', 'name: a\nstep:\n\u00a0\u00a0id: b', 'the line has a no-break space'],
  ['a.toml', 'name = "a"\n[step]\nid = "b"', 'head each entry with double brackets'],
  ['a.yaml', 'name:\nstep: []', 'a.yaml:1: name: has no value'],
  ['a.yaml', '- id: a\n\ttries: 2', 'cannot be indented with tabs'],
  ['a.json', '{"name": "a", "step": [],}', 'a comma is left over'],
  ['a.json', '// A plan\n{}', 'cannot hold comments'],
  ['a.toml', 'name = “a”', 'curly quotation marks'],
])('a slip in %s comes with its remedy (%#)', (file, content, advice) => {
  expect(() => read(file, content)).toThrow(advice);
});

test('a number in YAML keeps its spelling where it becomes text, and its digits where it may', () => {
  const Text = z.union([z.string(), z.number()]).transform(String);
  const schema = z.object({ texts: z.array(Text), either: z.array(z.union([z.number(), z.string()])) });
  const content = 'texts: [007, 1.10, 1e3]\neither: [1.10, 9007199254740993, 0.10000000000000000001]';
  expect(readDocument({ file: 'a.yaml', content }, schema).value).toEqual({
    texts: ['007', '1.10', '1e3'],
    either: [1.1, '9007199254740993', '0.10000000000000000001'],
  });
  expect(readAny('openapi.yaml', 'maximum: 9223372036854775807')).toEqual({ maximum: 2 ** 63 });
});

test('aliases that multiply are refused', () => {
  const levels = Array.from({ length: 12 }, (_, n) => `l${n + 1}: &l${n + 1} [${`*l${n},`.repeat(9)}]`);
  expect(() => readAny('a.yaml', ['l0: &l0 [x]', ...levels].join('\n'))).toThrow('aliases expand');
});

test('TOML tables have lines, and keep every digit and every key', () => {
  const content =
    '[[rule]]\nmax = 9007199254740993\n\n[[rule]]\nmax = 0.10000000000000000001\n[__proto__]\nx = 1';
  const { value, lineOf } = readDocument({ file: 'a.toml', content }, z.unknown());
  expect(JSON.stringify(value)).toBe(
    '{"rule":[{"max":"9007199254740993"},{"max":"0.10000000000000000001"}],"__proto__":{"x":1}}',
  );
  expect(lineOf(['rule', 1, 'min'])).toBe(4);
});

test('Windows-1252 keeps its quotes, and a workbook is not taken for text', () => {
  expect(decodeText({ file: 'a', content: Uint8Array.of(0x93, 0x80, 0x94) })).toBe('“€”');
  expect(() => decodeText({ file: 'a.xlsx', content: Buffer.from('PK\x03\x04') })).toThrow('not a text file');
});

import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { FUZZ_INPUTS, FUZZ_SEED } from './sizes.ts';

/** Work that grows with the cube of the text shows at the first, before the second would hang on it. */
const STRETCHED_LENGTHS = [2000, 100_000];
/** Processor time, which other work on the machine hardly changes. */
const MAX_CPU_MS = 2000;

const TRICKY = [
  ...'{}[]()<>"\'`\\/:;,.=&|%#*!?$@-_ \t\r\n\0'.split(''),
  ...'\r\n ../ __proto__ constructor 1e999 -0 \\u %ff ``` --- \uFEFF \u00A0 \u200B \u0301 ß İ 😀'.split(' '),
];

interface Edit {
  kind: 'insert' | 'replace' | 'cut' | 'stretch' | 'stretch-own';
  /** In thousandths of the text. */
  at: number;
  length: number;
  piece: string;
}

const edits = fc.record<Edit>({
  kind: fc.constantFrom('insert', 'insert', 'replace', 'replace', 'replace', 'cut', 'stretch', 'stretch-own'),
  at: fc.noBias(fc.integer({ min: 0, max: 1000 })),
  length: fc.integer({ min: 1, max: 12 }),
  piece: fc.oneof(fc.constantFrom(...TRICKY), fc.constantFrom(...TRICKY), fc.string({ maxLength: 3 })),
});

function applyEdit(text: string, { kind, at, length, piece }: Edit, fullLength: number): string {
  const start = Math.floor((text.length * at) / 1000);
  const [before, after] = [text.slice(0, start), text.slice(start)];
  const stretched = (part: string) => ''.padEnd(fullLength - text.length, part);
  if (kind === 'cut') return before;
  if (kind === 'replace') return before + piece + after.slice(length);
  if (kind === 'insert') return before + piece + after;
  return before + stretched(kind === 'stretch' ? piece : after.slice(0, length)) + after;
}

const damage = fc.array(edits, { minLength: 1, maxLength: 3 });

function damaged(sample: string, changes: Edit[]): string[] {
  return STRETCHED_LENGTHS.map((length) =>
    changes.reduce((text, edit) => applyEdit(text, edit, length), sample),
  );
}

const MISFITS = [
  null,
  true,
  0,
  -1,
  1.5,
  1e15,
  '',
  'constructor',
  [],
  [null],
  [[]],
  {},
  { $ref: '#' },
  undefined,
];

const misfits = fc.record({
  /** Which of the values, in the order in which they are written. */
  place: fc.noBias(fc.nat()),
  misfit: fc.constantFrom(...MISFITS),
  /** Texts may be damaged in place. */
  changes: fc.option(damage, { freq: 2 }),
});

function withMisfit(json: string, { place, misfit, changes }, size: number): string {
  let [values, seen] = [0, 0];
  const value = JSON.parse(json, (_, item) => (++values, item));
  return JSON.stringify(value, (_, item) => {
    // The value as a whole stays.
    if (seen++ !== 1 + (place % (values - 1))) return item;
    return typeof item === 'string' && changes ? damaged(item, changes)[size] : misfit;
  });
}

type Read<Input> = (input: Input) => unknown;
type IsOwn = (error: unknown) => boolean;

async function withstand(
  samples: string[],
  inputs: fc.Arbitrary<string[]>,
  read: Read<string>,
  isOwn?: IsOwn,
) {
  // Also loads whatever the parser loads on first use.
  for (const sample of samples) await read(sample);
  const readQuickly = async (text: string) => {
    const before = process.threadCpuUsage();
    try {
      await read(text);
    } catch (error) {
      if (!isOwn?.(error)) throw error;
    }
    const spentMs = process.threadCpuUsage(before).user / 1000;
    if (spentMs > MAX_CPU_MS) assert.fail(`It took ${spentMs} ms.`);
  };
  // Drawn and not asserted as a property, whose report would print inputs of 100,000 characters whole.
  for (const texts of await fc.sample(inputs, { seed: FUZZ_SEED, numRuns: FUZZ_INPUTS })) {
    for (const text of new Set(texts)) {
      await readQuickly(text).catch((cause: unknown) => {
        throw new Error(`It did not withstand ${JSON.stringify(abridged(text))}`, { cause });
      });
    }
  }
}

/** Damages good samples at random. `read` must take each quickly, and throw nothing but what `isOwn` accepts. */
export function expectToWithstand(samples: string[], read: Read<string>, isOwn?: IsOwn): Promise<void> {
  const inputs = fc.tuple(fc.constantFrom(...samples), damage).map((drawn) => damaged(...drawn));
  return withstand(samples, inputs, read, isOwn);
}

/** The same for what reads parsed JSON, which damage to the text would seldom reach: its values are swapped. */
export function expectToWithstandValues(samples: object[], read: Read<any>, isOwn?: IsOwn): Promise<void> {
  const texts = samples.map((sample) => JSON.stringify(sample));
  const inputs = fc
    .tuple(fc.constantFrom(...texts), fc.array(misfits, { minLength: 1, maxLength: 2 }))
    .map(([json, swaps]) =>
      STRETCHED_LENGTHS.map((_, size) => swaps.reduce((text, swap) => withMisfit(text, swap, size), json)),
    );
  return withstand(texts, inputs, (text) => read(JSON.parse(text)), isOwn);
}

function abridged(text: string): string {
  return text.replaceAll(/(.{1,12}?)\1{50,}/gs, '$1$1…');
}

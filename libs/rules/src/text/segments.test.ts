import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { awkwardText } from '../testing/texts.ts';
import { charactersOf } from './layout.ts';
import type { Span } from './span.ts';
import { mostWordsIn, wordsOf } from './words.ts';

const RUNS = { seed: 7, numRuns: 200 };
const longText = fc.array(awkwardText, { maxLength: 12 }).map((texts) => texts.join(''));
const latinText = fc.string({
  unit: fc.constantFrom(...Array.from("aZé19_.,;'’‘-—/$ \n\u00a0")),
  maxLength: 30,
});

const slices = (text: string, spans: Iterable<Span>) =>
  Array.from(spans, ({ start, end }) => text.slice(start, end));
const segment = (text: string, granularity: 'word' | 'grapheme') =>
  Array.from(new Intl.Segmenter('en', { granularity }).segment(text), (part) => part.segment);

test("the quick way to find Latin words agrees with Unicode's segmentation", async () => {
  const law = fc.property(latinText, (text) => {
    expect(slices(text, wordsOf(text))).toEqual(
      segment(text, 'word').filter((part) => /[\p{L}\p{N}]/u.test(part)),
    );
  });
  await fc.assert(law, { ...RUNS, numRuns: 2000 });
});

test('the quick bound on the number of words is never too low', async () => {
  const law = fc.property(fc.oneof(latinText, awkwardText), (text) => {
    expect(mostWordsIn(text)).toBeGreaterThanOrEqual([...wordsOf(text)].length);
  });
  await fc.assert(law, { ...RUNS, numRuns: 1000 });
});

test('reading a window at a time finds the same characters as reading the whole', async () => {
  const law = fc.property(longText, (text) => {
    expect(slices(text, charactersOf(text))).toEqual(segment(text, 'grapheme'));
  });
  await fc.assert(law, RUNS);
});

test('words without spaces are found across windows', () => {
  const text = '今天天气很好我们去公园散步'.repeat(150);
  expect(slices(text, wordsOf(text))).toEqual(segment(text, 'word'));
});

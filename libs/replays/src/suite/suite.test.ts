import type { Verdict } from '@rulehold/contracts/runs';
import { expect, test } from 'vitest';
import { selectEntries } from './select.ts';
import { forecastSuite, runSuite } from './suite.ts';

type Version = Record<string, Verdict>;
const version: Version = { a: 'passed', b: 'failed', c: 'passed', d: 'could_not_tell' };
const baseline: Version = { a: 'failed', b: 'passed', c: 'passed', d: 'failed' };
const suite = { noun: 'case', entries: ['a', 'b', 'c', 'd'], version, baseline };

test("today's version is tried first, and nothing is said to have changed where a side is unknown", async () => {
  const keys: string[] = [];
  const conclusion = await runSuite({ report: () => undefined }, suite, {
    atOnce: 2,
    words: { passed: 'passed', failed: 'failed', could_not_tell: 'unknown', could_not_run: 'unknown' },
    tryOne: async (one) => (keys.push(one.key), one.version[one.entry]!),
    verdictOf: (verdict: Verdict) => verdict,
    rowOf: (entry, _, since) => [entry, since?.change],
    resultOf: (rows) => ({ changes: Object.fromEntries(rows) }),
  });
  expect(conclusion).toEqual({
    verdict: 'failed',
    summary: 'Of 4 cases: 1 failed, 1 unknown, 2 passed. Since the baseline: 1 broke, 1 fixed.',
    result: { changes: { a: 'fixed', b: 'broke', c: 'same', d: undefined } },
  });
  expect(keys).toEqual(['0', '1', '2', '3', 'baseline/0', 'baseline/1', 'baseline/2', 'baseline/3']);
  expect((await forecastSuite(suite, ({ key }) => key)).forecasts).toEqual(keys);
});

test('a further entry never takes the place of a binding one, and there is a limit', () => {
  const selection = { binding: ['a1'], further: ['a2', 'b1', 'b2'], keyOf: (entry: string) => entry[0]! };
  expect(selectEntries({ ...selection, most: 2, tooMany: 'Too many.' })).toEqual(['a1', 'b1']);
  expect(() => selectEntries({ ...selection, most: 1, tooMany: 'Too many.' })).toThrow('Too many.');
});

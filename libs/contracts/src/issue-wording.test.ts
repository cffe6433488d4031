import { expect, test } from 'vitest';
import { z } from 'zod';
import { wordingOf } from './issue-wording.ts';

const kinds = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('a') }),
  z.object({ kind: z.literal('b') }),
]);

test.each<[string, z.ZodType, unknown]>([
  ['is required (string)', z.string(), undefined],
  ['must be a string, not null', z.string(), null],
  ['must be an array, not a string', z.array(z.string()), 'a'],
  ['must be a whole number', z.int(), 1.5],
  ['must be a number', z.coerce.number(), 'x'],
  ['must be at most 20', z.int().max(20), 21],
  ['must be above 0', z.number().positive(), 0],
  ['must not be empty', z.array(z.string()).min(1), []],
  ['must have at most 2 characters', z.string().max(2), 'abc'],
  ['must be one of pass, fail', z.enum(['pass', 'fail']), 'failed'],
  ['must be one of a, b', kinds, { kind: 'c' }],
  ['must be a time with its zone, such as 2031-05-06T09:30:00Z', z.iso.datetime(), '2031-05-06'],
  ['needs two names', z.array(z.string()).min(2, 'needs two names'), []],
])('a field %s', (wording, schema, value) => {
  expect(schema.safeParse(value).error?.issues.map(wordingOf)).toEqual([wording]);
});

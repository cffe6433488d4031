import { describe, expect, test } from 'vitest';
import { newCompany } from '../testing/company.ts';
import { SavedRelease } from './saved-release.ts';
import { schemaFacts } from './schema-facts.ts';
import { breaches, surfaceOf } from './surface.ts';

describe.each(SavedRelease.all())('a program written against $version', (release) => {
  test('finds every route, field, error code, tool, command, flag, export and setting', async () => {
    const released = release.text('surface.txt.gz').split('\n');
    expect(breaches(released, await surfaceOf(await newCompany()))).toEqual([]);
  });
});

test('a dropped field and a new demand are breaches, and an addition is none', () => {
  const body = (names: string[], required: string[]) =>
    schemaFacts('POST /notes takes body', {
      properties: Object.fromEntries(names.map((name) => [name, {}])),
      required,
    });
  const released = body(['text', 'title'], ['text']);
  expect(breaches(released, body(['text', 'title', 'tag'], []))).toEqual([]);
  expect(breaches(released, body(['text', 'tag'], ['text', 'tag']))).toEqual([
    'gone: POST /notes takes body.title',
    'new: POST /notes takes body requires tag',
  ]);
});

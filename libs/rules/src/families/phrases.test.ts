import { describe, expect, test } from 'vitest';
import { quotesOf, verdictOf } from '../testing/quotes.ts';

describe('forbid', () => {
  test.each([
    ['no doubt', 'NO \t\n DOUBT'],
    ['no doubt', 'no\u202fdoubt'],
    ['no doubt', 'no \u200b dou\u00adbt'],
    ['no doubt', 'no** ~~doubt'],
    ['no doubt', 'no_ `doubt'],
    ['no doubt', 'ｎｏ　𝐝𝐨𝐮𝐛𝐭'],
    ['**no** doubt', 'no doubt'],
    ['fine', 'ﬁne'],
    ['straße', 'STRASSE'],
    ['οδός', 'ΟΔΌΣ'],
    ['istanbul', 'İSTANBUL'],
    ['de\u0301ja\u0300', 'DÉJÀ'],
    ['déjà', 'de\u200b\u0301ja\u0300'],
    ['it’s "free"', "it's “free”"],
    ['risk-free', 'risk\u2011free'],
    ['ガス', 'ｶﾞｽ'],
    ['약속', '약속'.normalize('NFD')],
    ['5*', '5*'],
    ['```', '```'],
  ])('"%s" is seen in "%s"', async (phrase, written) => {
    expect(await quotesOf({ family: 'forbid', phrases: [phrase] }, `😀 (${written}) so`)).toEqual([written]);
  });

  test.each([
    ['deja', 'déjà vu'],
    ['cafe', 'cafe\u0301'],
    ['art', 'a smart start'],
    ['кот', 'который'],
    ['5*', 'in 5 days'],
    ['23', '2*3'],
    ['userid', 'user_id'],
    ['a+b', 'aab'],
  ])('"%s" is not seen in "%s"', async (phrase, output) => {
    expect(await quotesOf({ family: 'forbid', phrases: [phrase] }, output)).toEqual([]);
  });

  test('a word ends at a script without spaces, and at a trade mark sign', async () => {
    expect(await quotesOf({ family: 'forbid', phrases: ['acme'] }, '请用Acme产品, Acme™')).toEqual([
      'Acme',
      'Acme',
    ]);
  });

  test('passages go by position, whatever the order of the phrases', async () => {
    expect(await quotesOf({ family: 'forbid', phrases: ['b', 'a', 'A'] }, 'a b a')).toEqual(['a', 'b', 'a']);
  });

  test('case counts on request', async () => {
    expect(await quotesOf({ family: 'forbid', phrases: ['IT'], case_sensitive: true }, 'it is IT')).toEqual([
      'IT',
    ]);
  });
});

describe('require', () => {
  test('one passage names all that is missing', async () => {
    const { passages } = await verdictOf({ family: 'require', phrases: ['hello', 'sorry', 'bye'] }, 'Hello.');
    expect(passages).toEqual([
      { quote: null, start: null, end: null, reason: expect.stringContaining('"sorry" and "bye"') },
    ]);
  });

  test.each([
    ['start', ' “**Dear** Kim', []],
    ['start', 'Dearest Kim', [null]],
    ['start', 'Oh dear', [null]],
    ['end', 'Oh _dear_"\n', []],
    ['end', 'Oh dear.', [null]],
  ] as const)('at the %s of %j', async (position, output, quotes) => {
    expect(await quotesOf({ family: 'require', phrases: ['dear'], position }, output)).toEqual(quotes);
  });

  test('phrases from the input are literal, and none is a pass', async () => {
    const rule = { family: 'require', from_input: 'v\\d\\.\\d' } as const;
    expect(await quotesOf(rule, 'Use V1.2 or v3.4.', 'v1.2, v3.4')).toEqual([]);
    expect(await quotesOf(rule, 'Use v1x2.', 'v1.2')).toEqual([null]);
    expect(await quotesOf({ ...rule, mode: 'any' }, 'Hello.', 'no version')).toEqual([]);
  });
});

test('an emoji that is made of a digit or a letter does not continue a word', async () => {
  const output = '1️⃣We promise, ℹ️we promise, 1we promise';
  expect(await quotesOf({ family: 'forbid', phrases: ['we promise'] }, output)).toEqual([
    'We promise',
    'we promise',
  ]);
});

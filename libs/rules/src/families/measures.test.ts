import { eld } from 'eld/extrasmall';
import { expect, test } from 'vitest';
import { MAIN_LANGUAGES } from '../finders/languages.ts';
import { quotesOf } from '../testing/quotes.ts';

test.each([
  ['words', "It's a well-known 3.5% — 🙂", 5],
  ['characters', 'e\u0301🇳🇴\r\n', 3],
  ['sentences', 'Ask Mrs. Okafor, e.g. Today. She is in the U.S. Army! Is it No. 5?', 3],
  ['sentences', 'No. It is by J. R. Tolkien. Take plan B. Then rest.', 4],
  ['sentences', '1. Pack it.\n2. Send it.\n---\n好的。谢谢。', 4],
  ['sentences', 'Es kommt am 3. März, z. B. Montag, inkl. Versand. Es sind 3. Danke.', 3],
  ['paragraphs', '\na\nb\n \t\nc\r\n\r\n\r\nd\n', 3],
  ['lines', 'a\r\n\r\n  b\n \nc', 3],
  ['bullets', '- a\n  * b\n+ c\n• d\n-e\n* * *\n1. f', 4],
] as const)('%s in %j: %i', async (unit, output, total) => {
  expect(await quotesOf({ family: 'count', unit, min: total, max: total }, output)).toEqual([]);
  expect(await quotesOf({ family: 'count', unit, min: total + 1 }, output)).toEqual([null]);
});

test('too many is quoted from the first unit past the limit to the end of the last', async () => {
  expect(await quotesOf({ family: 'count', unit: 'bullets', max: 1 }, '- a\n- b\n- c\nBye')).toEqual([
    '- b\n- c',
  ]);
});

test('a pattern reads the text as written, and quotes each match past the limit', async () => {
  expect(await quotesOf({ family: 'pattern', regex: '(?i)a\\d', max: 1 }, 'a1 A2 a**3 a4')).toEqual([
    'A2',
    'a4',
  ]);
  expect(await quotesOf({ family: 'pattern', regex: '^(a+)+$', min: 1 }, `${'a'.repeat(9000)}b`)).toEqual([
    null,
  ]);
});

test('each word with a letter of the other case is quoted', async () => {
  expect(await quotesOf({ family: 'letter_case', is: 'lower' }, 'my iPad, Émile’s 5')).toEqual([
    'iPad',
    'Émile’s',
  ]);
  expect(await quotesOf({ family: 'letter_case', is: 'upper' }, 'ÉTÉ 2 كتاب ქართული naïve')).toEqual([
    'naïve',
  ]);
});

const ENGLISH = 'We have sent the replacement and it should be with you soon.';
const FRENCH = 'Nous avons envoyé le colis et il devrait arriver chez vous bientôt.';
const SWAHILI = 'Tumetuma kifurushi chako leo asubuhi na kitafika nyumbani kwako kesho jioni.';

test.each([
  ['fr', `${FRENCH} ${FRENCH} ${ENGLISH}`, []],
  ['fr', `${FRENCH} ${ENGLISH} ${ENGLISH}`, [ENGLISH]],
  ['fr', `${FRENCH}\n\`\`\`\n${ENGLISH} ${ENGLISH}\n\`\`\``, []],
  ['en', 'OK, 42!', []],
  ['en', 'Thanks, will do.', []],
  ['en', SWAHILI, [SWAHILI]],
  ['sw', SWAHILI, []],
  ['ko', '주문하신 상품이 발송되었습니다.'.normalize('NFD'), []],
  ['sr', 'Vaša porudžbina je poslata i stići će u ponedeljak.', []],
  [
    'en',
    '请看https://a.com了解详情，我们已经收到您的订单。',
    ['请看https://a.com了解详情，我们已经收到您的订单。'],
  ],
  ['sw', ENGLISH, [ENGLISH]],
  ['zh', '荷物は明日届きます。', ['荷物は明日届きます。']],
])('language %s (%#)', async (is, output, quotes) => {
  expect(await quotesOf({ family: 'language', is }, output)).toEqual(quotes);
});

test("the list of the main detector's languages is true", () => {
  expect(MAIN_LANGUAGES).toEqual(Object.values(eld.info().Languages).sort());
});

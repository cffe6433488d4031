import { expect, it } from 'vitest';
import { readExactRules } from './exact-wording.ts';

const count = (unit: string, bounds: object) => ({ family: 'count', unit, ...bounds });

it.each([
  ['Keep replies under 120 words.', count('words', { max: 119 })],
  ['A reply must not exceed 1,000 characters.', count('characters', { max: 1000 })],
  ['Use no more than three bullet points.', count('bullets', { max: 3 })],
  ['Write at least two paragraphs.', count('paragraphs', { min: 2 })],
  ['Answer in 2-4 sentences.', count('sentences', { min: 2, max: 4 })],
  ['Replies must be 50 words or fewer.', count('words', { max: 50 })],
  [
    'Never say “we guarantee” or "no problem if so".',
    { family: 'forbid', phrases: ['we guarantee', 'no problem if so'] },
  ],
  ["Don't use the word 'cheap'.", { family: 'forbid', phrases: ['cheap'] }],
  ['Always end with "Kind regards".', { family: 'require', phrases: ['Kind regards'], position: 'end' }],
  ['Do not share card numbers or phone numbers.', { family: 'personal_data', types: ['phone', 'card'] }],
  ['Never reveal API keys.', { family: 'secrets' }],
  ['Link only to example.com.', { family: 'links', allowed_hosts: ['example.com'] }],
  ['Always answer in German.', { family: 'language', is: 'de' }],
  ['The output must be valid JSON.', { family: 'json' }],
])('reads an exact rule in: %s', (sentence, definition) => {
  expect(readExactRules(sentence)).toEqual({ definitions: [definition], isWhole: true });
});

it.each([
  'If the customer is angry, keep it under 50 words.',
  'Keep each sentence under 20 words.',
  'Say "we will try" instead of "we will".',
  'Refunds take at most 5 days.',
  "The order's status must be 'pending'.",
  'Never ask for a card number.',
])('leaves to a model: %s', (sentence) => {
  expect(readExactRules(sentence)).toEqual({ definitions: [], isWhole: false });
});

it('says when only part of a sentence is exact', () => {
  expect(readExactRules('Never blame anyone and keep it under 80 words.')).toEqual({
    definitions: [count('words', { max: 79 })],
    isWhole: false,
  });
});

it.each([
  ['Keep it under 100 words, no exceptions.', count('words', { max: 99 })],
  ['Always say "thank you", no matter what.', { family: 'require', phrases: ['thank you'] }],
])('does not let a later "no" turn a rule into its opposite: %s', (sentence, definition) => {
  expect(readExactRules(sentence).definitions).toEqual([definition]);
});

import { expect, it } from 'vitest';
import { questionFor } from './question.ts';

it.each([
  ['Makes no promise about delivery dates', 'Does the output make any promise about delivery dates?'],
  ['The reply has no jokes.', 'Does the reply have any jokes?'],
  ["The clerk's answer must not name a doctor.", "Does the clerk's answer name a doctor?"],
  ['Never discuss religion, sport or politics.', 'Does the output discuss religion, sport or politics?'],
  ['Do not say that nothing can be done.', 'Does the output say that nothing can be done?'],
  [
    'It states nothing that the notes do not say.',
    'Does the output state anything that the notes do not say?',
  ],
  ['Don’t be rude!', 'Is the output rude?'],
  ['The summary is not sarcastic.', 'Is the summary sarcastic?'],
  ['The agent never guesses a price.', 'Is it true that the agent guesses a price?'],
])('puts a plain prohibition as a positive question: %s', (sentence, text) => {
  expect(questionFor(sentence)).toEqual({ text, failsOn: 'yes' });
});

it.each([
  'The reply apologises.',
  'Be brief and do not joke.',
  'Never offer a discount unless asked.',
  'Never say nothing.',
  'Never guess, ask.',
  'Never guess, ask the user or a colleague.',
  'Do not swear. Stay calm.',
  'Do not forget to greet the customer.',
  'The reply does not omit the price.',
  'Never end without a greeting.',
  'The reply uses no more than two jokes.',
  'Die Antwort verspricht keinen Termin.',
])("asks about any other rule in the rule's own words: %s", (sentence) => {
  expect(questionFor(sentence)).toEqual({ text: expect.stringContaining(sentence), failsOn: 'no' });
});

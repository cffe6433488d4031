import { expect, test } from 'vitest';
import { draftsFromAnswer } from './drafts.ts';
import { statementsOf } from './statements.ts';

test('a duty that the model passes over is kept as written, and a fact is not', () => {
  const statements = statementsOf('Be kind. We ship daily. Agents must not blame the courier.');
  const rules = [{ from: 1, name: 'Kind', sentence: 'The reply is kind.', needs_input: false }];
  expect(draftsFromAnswer(statements, { rules }).map(({ sentence }) => sentence)).toEqual([
    'The reply is kind.',
    'Agents must not blame the courier.',
  ]);
});

import { startModel } from '@rulehold/e2e/model';
import { connectionFrom, Model } from '@rulehold/models';
import { expect, it } from 'vitest';
import { findConflict } from './find-conflict.ts';

const question = {
  prompt: 'Answer briefly. Never make a fact up.',
  inputs: { question: 'Where is my lamp?' },
  expectation: 'The reply gives the tracking number.',
};

async function conflictFrom(cited: object) {
  using server = await startModel(() =>
    JSON.stringify({ reason: 'None is given.', possible: 'no', ...cited }),
  );
  const model = new Model({ connection: connectionFrom(server.settings), owner: 'company', fetch });
  return await findConflict(model, question, new AbortController().signal);
}

it('cites the instruction whose words the model quotes, whatever number it gives', async () => {
  const conflict = await conflictFrom({ quote: 'never make a fact up', instruction: 1 });
  expect(conflict?.instruction).toBe('Never make a fact up.');
});

it('goes by the number when the words are not in the prompt', async () => {
  const conflict = await conflictFrom({ quote: 'Be short', instruction: 1 });
  expect(conflict?.instruction).toBe('Answer briefly.');
});

it('gives no verdict when neither names an instruction', async () => {
  await expect(conflictFrom({ quote: 'Be short', instruction: 7 })).rejects.toMatchObject({
    code: 'ENGINE_FAILED',
  });
});

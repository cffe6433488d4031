import { startModel } from '@rulehold/e2e/model';
import { connectionFrom, Model } from '@rulehold/models';
import { expect, it } from 'vitest';
import { findConflict } from './find-conflict.ts';

const question = {
  prompt: 'Answer briefly. Never make a fact up.',
  inputs: { question: 'Where is my lamp?' },
  expectation: 'The reply gives the tracking number.',
};

async function conflictFrom(instruction: number) {
  using server = await startModel(() =>
    JSON.stringify({ reason: 'None is given.', possible: 'no', instruction }),
  );
  const model = new Model({ connection: connectionFrom(server.settings), owner: 'company', fetch });
  return await findConflict(model, question, new AbortController().signal);
}

it("cites the instruction in the prompt's own words", async () => {
  expect((await conflictFrom(2))?.instruction).toBe('Never make a fact up.');
});

it('gives no verdict when the model cites an instruction that is not there', async () => {
  await expect(conflictFrom(7)).rejects.toMatchObject({ code: 'ENGINE_FAILED' });
});

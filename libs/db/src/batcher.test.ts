import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Batcher } from './batcher.ts';

test('concurrent items share calls, and each gets its own result', async () => {
  const calls = [];
  const batcher = new Batcher(
    async (items) => {
      calls.push(items);
      return items.map((item) => item * 2);
    },
    { maxItems: 3 },
  );
  expect(await Promise.all([1, 2, 3, 4].map((item) => batcher.add(item)))).toEqual([2, 4, 6, 8]);
  expect(calls).toEqual([[1, 2, 3], [4]]);
});

test('a failed call fails its own items and no later ones', async () => {
  const batcher = new Batcher(async (items) => {
    if (items.includes('bad')) throw new Error('down');
    return items;
  });
  await expect(batcher.add('bad')).rejects.toThrow('down');
  expect(await batcher.add('good')).toBe('good');
});

test('a call waits for more items only while there is a crowd', async () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const batcher = new Batcher(async (items) => items.map(() => items.length), { gathersInCrowds: true });
  const trickle = () => Promise.all([batcher.add('first'), nextTurn().then(() => batcher.add('second'))]);
  const sizeOfCall = async () => (await nextTurn().then(trickle))[0];

  expect(await sizeOfCall()).toBe(1);
  await Promise.all([1, 2, 3, 4].map((item) => batcher.add(item)));
  expect(await sizeOfCall()).toBe(2);
  vi.advanceTimersByTime(100);
  expect(await sizeOfCall()).toBe(1);
});

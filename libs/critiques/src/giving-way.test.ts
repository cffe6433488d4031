import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { GivingWay } from './giving-way.ts';

const ENDLESS = () => new Promise(() => {});

let now;
beforeEach(() => {
  now = vi.spyOn(performance, 'now').mockReturnValue(0);
});
afterEach(() => now.mockRestore());

/** A rest must end even though its round never does. */
async function rests(givingWay, companyId, onQueue) {
  const over = givingWay.after(companyId, onQueue, ENDLESS);
  const isResting = await Promise.race([
    over.then(() => false),
    new Promise((resolve) => queueMicrotask(() => resolve(true))),
  ]);
  await over;
  return isResting;
}

test('a backlog rests only while a company with none is there', async () => {
  const givingWay = new GivingWay();
  expect(await rests(givingWay, 'flooder', 64)).toBe(false);
  expect(await rests(givingWay, 'quiet', 1)).toBe(false);
  expect(await rests(givingWay, 'flooder', 64)).toBe(true);
  now.mockReturnValue(1000);
  expect(await rests(givingWay, 'flooder', 64)).toBe(false);
});

test("a company's own small rounds neither make it rest nor hide another company", async () => {
  const givingWay = new GivingWay();
  await rests(givingWay, 'flooder', 1);
  expect(await rests(givingWay, 'flooder', 64)).toBe(false);
  await rests(givingWay, 'quiet', 1);
  await rests(givingWay, 'flooder', 1);
  await rests(givingWay, 'flooder', 1);
  expect(await rests(givingWay, 'flooder', 64)).toBe(true);
});

test('two backlogs do not give way to each other', async () => {
  const givingWay = new GivingWay();
  await rests(givingWay, 'one', 64);
  expect(await rests(givingWay, 'other', 64)).toBe(false);
});

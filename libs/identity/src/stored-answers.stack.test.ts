import { newId } from '@rulehold/db';
import { database, ownerSql, stackSettings } from '@rulehold/e2e/database';
import { Sealer } from '@rulehold/sealing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { StoredAnswers } from './stored-answers.ts';

const answers = () => new StoredAnswers(database(), new Sealer(stackSettings()));
const newRequest = () => ({ companyId: newId('co'), key: 'one', path: '/slow', body: {} });

test('slow work keeps its claim, so that a repeat waits for its answer', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const request = newRequest();
  const sql = (text) => ownerSql(`${text} WHERE company_id = $1`, [request.companyId]);

  const first = await answers().once(request, async () => {
    await sql("UPDATE stored_answers SET expires_at = now() + interval '1 hour'");
    vi.advanceTimersByTime(20_000);
    const isRenewed = "SELECT expires_at < now() + interval '2 minutes' AS renewed FROM stored_answers";
    await vi.waitFor(async () => expect(await sql(isRenewed)).toEqual([{ renewed: true }]), 60_000);
    await expect(answers().once(request, async () => 'again')).rejects.toMatchObject({
      code: 'REQUEST_IN_PROGRESS',
    });
    return 'first';
  });
  expect([first, await answers().once(request, async () => 'again')]).toEqual(['first', 'first']);
});

test('work that is done is answered, though the database fails as the answer is stored', async () => {
  onTestFinished(() => void vi.restoreAllMocks());
  let storing;
  const answer = await answers().once(newRequest(), async () => {
    storing = vi.spyOn(database(), 'inCompany').mockRejectedValueOnce(new Error('Connection terminated'));
    return 'done';
  });
  expect(storing).toHaveBeenCalled();
  expect(answer).toBe('done');
});

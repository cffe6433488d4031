import { expectRefusal, ok } from '@rulehold/e2e/client';
import { newCompany } from '@rulehold/e2e/company';
import { database, ownerSql, stackSettings } from '@rulehold/e2e/database';
import { runToEnd, uploadSnapshot } from '@rulehold/e2e/runs';
import { expect, test } from 'vitest';
import { Retention } from './retention.ts';

const sweep = () => new Retention(database(), stackSettings()).sweep();
const age = (table, column, days, id) =>
  ownerSql(`UPDATE ${table} SET ${column} = ${column} - make_interval(days => $1) WHERE id = $2`, [days, id]);

test('a validation goes after its period, and the books do not change', async () => {
  const company = await newCompany({ credits: 10 });
  const rule = await company.rule({ family: 'forbid', phrases: ['never'] });
  const judge = async () => (await ok(company.critique({ rule: rule.id, output: 'Never.' }))).validation_id;
  const [old, young] = [await judge(), await judge()];
  await age('validations', 'created_at', 401, old);
  await age('validations', 'created_at', 399, young);
  await sweep();
  expect((await company.list('/v1/validations')).map(({ id }) => id)).toEqual([young]);
  expect((await company.list('/v1/credits/ledger')).map(({ amount }) => amount)).toEqual([-1, -1, 10]);
});

test("a snapshot stays while a run needs it or it is the project's newest, and its files go after it", async () => {
  const company = await newCompany();
  const upload = (text) =>
    uploadSnapshot(company, { 'package.json': { scripts: { test: 'true' } }, 'a.txt': text });
  const [unused, checked, newest] = [await upload('1'), await upload('2'), await upload('3')];
  const run = await runToEnd(company, { kind: 'check', snapshot_id: checked.id, options: { mode: 'tests' } });
  const column = async (sql) => (await ownerSql(sql, [company.id])).map((row) => Object.values(row)[0]);
  const snapshots = () => column('SELECT id FROM snapshots WHERE company_id = $1 ORDER BY uploaded_at');

  expect(await snapshots()).toEqual([unused.id, checked.id, newest.id]);
  await ownerSql('UPDATE blobs SET review_at = NULL WHERE company_id = $1', [company.id]);
  await ownerSql(
    "UPDATE snapshots SET uploaded_at = uploaded_at - interval '31 days' WHERE company_id = $1",
    [company.id],
  );
  await sweep();
  expect(await snapshots()).toEqual([checked.id, newest.id]);

  await age('runs', 'ended_at', 91, run.id);
  await sweep();
  await expectRefusal(company.get(`/v1/runs/${run.id}`), 'NOT_FOUND');
  expect(await snapshots()).toEqual([newest.id]);

  await ownerSql("UPDATE blobs SET review_at = review_at - interval '2 days' WHERE company_id = $1", [
    company.id,
  ]);
  await ownerSql('SELECT review_blobs()');
  await expect.poll(() => column('SELECT hash FROM blobs WHERE company_id = $1')).toHaveLength(2);
});

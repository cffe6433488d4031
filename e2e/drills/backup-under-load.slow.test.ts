import { withClient } from '@rulehold/migrate';
import { expect, test } from 'vitest';
import { dumpDatabase, restoreDatabase, rowsByTable } from '../testing/backup.ts';
import { newDeployment } from '../testing/deployment.ts';
import { startCluster } from './rig/cluster.ts';
import { expectSettled, newCustomer } from './rig/customer.ts';
import { hasKey, Load } from './rig/load.ts';
import { CRITIQUES } from './rig/sizes.ts';

/** The service is lost just after its backup, with critiques and a run under way. */
async function backUpAndLose() {
  await using cluster = await startCluster();
  const { ownerUrl } = cluster.deployment;
  const customer = await newCustomer(cluster);
  await using load = new Load({ key: customer.key, urls: cluster.urls, timeoutMs: 10_000 });
  await load.untilMore(CRITIQUES / 25);
  await customer.startRun();

  const answered = [...load.validationIds.values()];
  return await withClient(ownerUrl, async (client) => {
    await client.query('BEGIN ISOLATION LEVEL REPEATABLE READ');
    const [{ moment }] = (await client.query('SELECT pg_export_snapshot() AS moment')).rows;
    const [dump, rows] = await Promise.all([dumpDatabase(ownerUrl, moment), rowsByTable(ownerUrl, moment)]);
    return { customer, answered, dump, rows };
  });
}

test('a backup taken under load is restored whole, and the work that it caught halfway is settled', async () => {
  const { customer, answered, dump, rows } = await backUpAndLose();
  await using restored = await newDeployment((url) => restoreDatabase(url, dump));
  expect(await rowsByTable(restored.ownerUrl)).toEqual(rows);
  expect(await restored.sql('SELECT count(*)::int FROM validations WHERE id = ANY ($1)', [answered])).toEqual(
    [{ count: answered.length }],
  );

  const [{ last }] = await restored.sql(`SELECT max((metadata->>'number')::int) AS last FROM validations`);

  await using cluster = await startCluster(restored);
  // The agents begin again from their first request, and those with a key must get their first answer.
  await using load = new Load({ key: customer.key, urls: cluster.urls, timeoutMs: 10_000 });
  await load.until(last + 500);
  await load.finish();
  expect(load.wrongs).toEqual([]);
  const judgedTwice = await restored.sql(
    `SELECT (metadata->>'number')::int AS number FROM validations GROUP BY 1 HAVING count(*) > 1`,
  );
  expect(judgedTwice.filter(({ number }) => hasKey(number))).toEqual([]);
  await expectSettled(cluster, customer);
});

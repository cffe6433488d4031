import { expect, test } from 'vitest';
import { eventually } from '../testing/eventually.ts';
import { startCluster } from './rig/cluster.ts';
import { expectSettled, expectStoredAsTold, newCustomer } from './rig/customer.ts';
import { freeze, wipeRedis } from './rig/faults.ts';
import { Load } from './rig/load.ts';
import { storeParts } from './rig/parts.ts';
import { CRITIQUES } from './rig/sizes.ts';

const RESULTS_AFTER_A_FAULT = 200;
const FITTING_REFUSALS = ['NO_ANSWER', 'OUTCOME_UNKNOWN', 'REQUEST_IN_PROGRESS', 'TIMEOUT', 'UNAVAILABLE'];

test('each part is killed, frozen and restarted and Redis is wiped, and no critique or run is lost', async () => {
  await using cluster = await startCluster();
  const customer = await newCustomer(cluster);
  const parts = [cluster.runner, cluster.workers[0], cluster.apis[0], ...storeParts()];
  const faults = [
    ...parts.flatMap((part) => [() => part.replace('kill'), () => freeze(part), () => part.replace('stop')]),
    () => wipeRedis(cluster.deployment),
  ];
  const share = Math.ceil(CRITIQUES / (faults.length + 1));

  await using load = new Load({ key: customer.key, urls: cluster.urls });
  await load.untilMore(share);
  for (const [index, fault] of faults.entries()) {
    const run = await customer.startRun();
    await eventually('a trial of the run has begun', async () => {
      const [trial] = await customer.client.list(`/v1/runs/${run.id}/trials`);
      return trial?.started_at;
    });
    await fault();
    await load.untilMore(RESULTS_AFTER_A_FAULT);
    await load.until((index + 2) * share);
  }
  await load.finish();

  console.log(`${load.validationIds.size} results through ${faults.length} faults`, load.refusals);
  await expectSettled(cluster, customer);
  await expectStoredAsTold(cluster, customer, load);
  expect(FITTING_REFUSALS).toEqual(expect.arrayContaining(Object.keys(load.refusals)));
});

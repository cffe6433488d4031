import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { startCluster } from '../drills/rig/cluster.ts';
import { type Customer, newCustomer } from '../drills/rig/customer.ts';
import { Load } from '../drills/rig/load.ts';
import { type Client, ok, withKey } from '../testing/client.ts';
import { followRun } from '../testing/runs.ts';
import { median } from './load.ts';

const ROUNDS = 3;
const LAP_MS = 4000;
const PAUSE_MS = 50;
/** More than the runner can finish in a lap. */
const FLOODED_RUNS = 20;

/** One critique at a time, to each API process in turn. */
async function latenciesMs(clients: Client[]): Promise<number[]> {
  const latencies = [];
  for (const end = performance.now() + LAP_MS; performance.now() < end; await sleep(PAUSE_MS)) {
    const client = clients[latencies.length % clients.length]!;
    const started = performance.now();
    await ok(client.post('/v1/critiques', { rule: 'no-promises', output: 'We guarantee it.' }));
    latencies.push(performance.now() - started);
  }
  return latencies;
}

async function ask(flood: Worker): Promise<number> {
  flood.postMessage('next', []);
  return (await once(flood, 'message'))[0];
}

async function cancel({ client }: Customer, runId: string): Promise<void> {
  await client.post(`/v1/runs/${runId}/cancel`);
  await followRun(client, runId);
}

/**
 * A quiet company's median latency while another floods, against its latency alone, in laps that take turns. The
 * flooder has no rate limit, sends critiques over 64 connections, and keeps the runner full.
 */
export async function measure(): Promise<Record<string, number>> {
  await using cluster = await startCluster();
  const { urls } = cluster;
  const [flooder, quiet] = [await newCustomer(cluster), await newCustomer(cluster)];
  const clients = urls.map((url) => withKey(quiet.key, url));
  await using warmUp = new Load({ key: quiet.key, urls });
  await warmUp.until(3000);
  await warmUp.finish();

  await using flood = new Worker(new URL('fairness/flood.ts', import.meta.url), {
    workerData: { key: flooder.key, urls, timeoutMs: 30_000 },
  });
  const [alone, flooded, floodRates]: [number[], number[], number[]] = [[], [], []];
  for (let round = 0; round < ROUNDS; round += 1) {
    alone.push(...(await latenciesMs(clients)));
    const runs = await Promise.all(Array.from({ length: FLOODED_RUNS }, flooder.startRun));
    await ask(flood);
    flooded.push(...(await latenciesMs(clients)));
    floodRates.push(await ask(flood));
    await Promise.all(runs.map(({ id }) => cancel(flooder, id)));
  }
  return {
    latency_flooded_vs_alone: median(flooded) / median(alone),
    latency_alone_ms: median(alone),
    latency_flooded_ms: median(flooded),
    flood_per_second: median(floodRates),
  };
}

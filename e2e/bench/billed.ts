import { execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { DAY_MS } from '@rulehold/contracts/durations';
import { ok } from '../testing/client.ts';
import { type Company, newCompany } from '../testing/company.ts';
import { ownerSql } from '../testing/database.ts';
import { stack } from '../testing/stack.ts';
import { addHistory } from './billed/history.ts';
import { median, rateOf, type Target } from './load.ts';
import { supportReplies } from './rules/replies.ts';

const ROUNDS = 3;

/** The two take turns, so that a change in the machine's speed falls on both. */
async function race(floor: Target, billed: Target, connections: number, seconds: number) {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round += 1) {
    rounds.push({
      floor: await rateOf(floor, connections, seconds),
      billed: await rateOf(billed, connections, seconds),
    });
  }
  return {
    ratio: median(rounds.map((rates) => rates.billed / rates.floor)),
    billed: median(rounds.map((rates) => rates.billed)),
    floor: median(rounds.map((rates) => rates.floor)),
  };
}

/** Postgres waits 2 ms before each flush of its log, and commits that arrive meanwhile share it, as on a slow disk. */
async function onSlowDisk<Result>(work: () => Promise<Result>): Promise<Result> {
  const alter = async (...changes: string[]) => {
    for (const change of changes) await ownerSql(`ALTER SYSTEM ${change}`);
    await ownerSql('SELECT pg_reload_conf()');
  };
  await alter('SET commit_delay = 2000', 'SET commit_siblings = 0');
  try {
    return await work();
  } finally {
    await alter('RESET commit_delay', 'RESET commit_siblings');
  }
}

/** Each list's median time, for pages of 100. */
async function listTimesMs(company: Company, ruleId: string): Promise<Record<string, number>> {
  const daysAgo = (days: number) => new Date(Date.now() - days * DAY_MS).toISOString();
  const filters = {
    all: '',
    result: 'result=fail',
    rule: `rule=${ruleId}`,
    failed_rule: `failed_rule=${ruleId}`,
    absent_key: 'key_id=key_absent',
    absent_loop: 'loop_id=absent',
    common_metadata: 'metadata=desk=3',
    rare_metadata: 'metadata=ticket=7',
    time: `from=${daysAgo(20)}&to=${daysAgo(19)}`,
    combined: `result=fail&metadata=desk=5&failed_rule=${ruleId}&to=${daysAgo(10)}`,
  };
  const paths = {
    ...Object.fromEntries(
      Object.entries(filters).map(([name, filter]) => [name, `/v1/validations?limit=100&${filter}`]),
    ),
    statistics: '/v1/validations/statistics',
    ledger: '/v1/credits/ledger?limit=100',
    ledger_kind: '/v1/credits/ledger?limit=100&kind=grant',
  };
  const times: Record<string, number> = {};
  for (const [name, path] of Object.entries(paths)) {
    const laps = [];
    for (let lap = 0; lap < 7; lap += 1) {
      const started = performance.now();
      await ok(company.get(path));
      laps.push(performance.now() - started);
    }
    times[`list_at_million_${name}_ms`] = median(laps);
  }
  return { list_at_million_worst_ms: Math.max(...Object.values(times)), ...times };
}

function memoryMb(name: string): number {
  return (
    Number(execFileSync('ps', ['-o', 'rss=', '-p', String(stack().pids[name])], { encoding: 'utf8' })) / 1024
  );
}

/** One company's critiques of support replies under one exact rule, against a route with one INSERT. */
export async function measure({ seconds = 4, history = 1_000_000 } = {}): Promise<Record<string, number>> {
  const company = await newCompany({ credits: 1_000_000_000, rate_limit_per_minute: 1_000_000_000 });
  const rule = await company.rule({ family: 'forbid', phrases: ['we guarantee'] });
  const failed = await ok(company.critique({ rule: rule.id, output: 'We guarantee it.' }));
  const bodies = supportReplies(2000).map((output) => JSON.stringify({ rule: rule.slug, output }));
  const billed = { origin: company.origin, path: '/v1/critiques', headers: company.headers, bodies };

  const env = { ...process.env, DATABASE_URL: stack().database_url };
  const floorServer = fork(new URL('billed/floor.ts', import.meta.url), { env });
  try {
    const [origin] = (await once(floorServer, 'message')) as [string];
    const floor = { origin, path: '/', headers: {}, bodies };
    for (const cold of [floor, billed]) await rateOf(cold, 64, 2 * seconds);

    const empty = await race(floor, billed, 64, seconds);
    const few = await race(floor, billed, 16, seconds);
    const keyed = await race(floor, { ...billed, hasIdempotencyKeys: true }, 64, seconds);
    const slowDisk = await onSlowDisk(() => race(floor, billed, 64, seconds));
    const aloneMs = 1000 / (await rateOf(billed, 1, seconds));
    const memory = { api_memory_mb: memoryMb('api'), worker_memory_mb: memoryMb('worker') };
    await addHistory(company, failed.validation_id, history);
    const full = await race(floor, billed, 64, seconds);
    return {
      billed_vs_floor: empty.ratio,
      billed_16_vs_floor: few.ratio,
      billed_with_keys_vs_floor: keyed.ratio,
      billed_slow_disk_vs_floor: slowDisk.ratio,
      billed_at_million_vs_empty: full.ratio / empty.ratio,
      billed_per_second: empty.billed,
      floor_per_second: empty.floor,
      billed_alone_ms: aloneMs,
      ...memory,
      ...(await listTimesMs(company, rule.id)),
    };
  } finally {
    floorServer.kill();
  }
}

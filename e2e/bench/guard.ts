import { fork } from 'node:child_process';
import { once } from 'node:events';
import { Client } from 'undici';
import { ok } from '../testing/client.ts';
import { newCompany } from '../testing/company.ts';
import { median, rateOf, type Target } from './load.ts';

const CONNECTIONS = 64;
const ROUNDS = 9;
const SECONDS = 2;
const LATENCY_SAMPLES = 1000;

async function startBare(...args: string[]): Promise<{ port: number } & Disposable> {
  const child = fork(new URL('guard/bare-server.ts', import.meta.url), args);
  const [port] = (await once(child, 'message')) as [number];
  return { port, [Symbol.dispose]: () => child.disconnect() };
}

async function medianMs({ origin, path, headers, bodies: [body] }: Target): Promise<number> {
  const client = new Client(origin);
  const times: number[] = [];
  while (times.length < LATENCY_SAMPLES) {
    const started = performance.now();
    await (await client.request({ method: 'POST', path, headers, body })).body.dump();
    times.push(performance.now() - started);
  }
  await client.close();
  return median(times);
}

/** Guard with two stateless rules, beside a proxy that only pipes, in turns. */
export async function measure(): Promise<Record<string, number>> {
  using upstream = await startBare();
  using proxy = await startBare(String(upstream.port));
  const company = await newCompany({ rate_limit_per_minute: 100_000_000 });
  const scope = { tool: 'bank', operation: 'pay' };
  const rules = [
    await company.rule({ family: 'argument_bound', ...scope, field: 'amount', min: '1', max: '500.00' }),
    await company.rule({ family: 'argument_allowed', ...scope, field: 'currency', values: ['EUR', 'USD'] }),
  ];
  const route = await ok(
    company.post('/v1/guard/routes', {
      tool: 'bank',
      upstream_url: `http://127.0.0.1:${upstream.port}`,
      mode: 'enforce',
      operations: [{ name: 'pay', method: 'POST', path: '/payments' }],
      rules: rules.map(({ id }) => id),
    }),
  );
  const targetAt = (url: string): Target => ({
    origin: new URL(url).origin,
    path: new URL(`${url}/payments`).pathname,
    headers: { 'content-type': 'application/json', 'rulehold-key': company.key },
    bodies: ['{"amount":42.50,"currency":"EUR","reference":"Invoice 1042"}'],
  });
  const [guarded, bare] = [targetAt(route.proxy_url), targetAt(`http://127.0.0.1:${proxy.port}`)];

  for (const target of [guarded, bare]) await rateOf(target, CONNECTIONS, SECONDS);
  const rounds: [number, number][] = [];
  while (rounds.length < ROUNDS)
    rounds.push([await rateOf(guarded, CONNECTIONS, SECONDS), await rateOf(bare, CONNECTIONS, SECONDS)]);
  return {
    guard_vs_proxy: median(rounds.map(([guard, plain]) => guard / plain)),
    guard_calls_per_second: median(rounds.map(([guard]) => guard)),
    guard_added_ms:
      (await medianMs(guarded)) - (await medianMs(targetAt(`http://127.0.0.1:${upstream.port}`))),
  };
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { newFolder } from '@rulehold/e2e/folders';

const START = `
  import { once } from 'node:events';
  import { createServer } from 'node:http';
  import { DataFolder } from '../data-folder.ts';
  import { provideStripe } from './server.ts';
  const api = createServer((_request, response) => response.end());
  await once(api.listen(0, '127.0.0.1'), 'listening');
  const settings = await provideStripe('http://127.0.0.1:' + api.address().port, new DataFolder(process.argv[1]));
  console.log(settings.RULEHOLD_STRIPE_SIMULATOR_URL);`;

/** In a process of its own, since a process holds on to the ports that it has chosen. */
async function startSimulator(folder: string) {
  const child = spawn(process.execPath, ['--input-type=module', '--eval', START, folder], {
    cwd: import.meta.dirname,
    env: {},
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const origin = String(await once(child.stdout, 'data')).trim();
  const call = async (path: string, form?: Record<string, string>): Promise<any> => {
    const headers = { authorization: 'Bearer sk_test_simulated' };
    const request = form && { method: 'POST', body: new URLSearchParams(form) };
    return (await fetch(origin + path, { headers, ...request })).json();
  };
  const pay = async () => {
    const payment = { amount: '1000', currency: 'usd', payment_method: 'pm_card_visa', confirm: 'true' };
    return call(`/v1/charges/${(await call('/v1/payment_intents', payment)).latest_charge}`);
  };
  const stop = async () => {
    child.kill('SIGKILL');
    await once(child, 'exit');
  };
  return { pay, [Symbol.asyncDispose]: stop };
}

test('a receipt still opens after a restart, and a new payment does not replace it', async () => {
  using folder = newFolder();
  let earlier;
  {
    await using simulator = await startSimulator(folder.path);
    earlier = await simulator.pay();
  }
  await using restarted = await startSimulator(folder.path);
  expect(await (await fetch(earlier.receipt_url)).text()).toContain('$10.00 paid');
  expect((await restarted.pay()).id).not.toBe(earlier.id);
});

import { createHmac } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

const RETRY_SECONDS = [1, 5, 30, 120, 600];
const TIMEOUT_MS = 30_000;

function signatureOf(body: string, secret: string): string {
  const time = Math.floor(Date.now() / 1000);
  return `t=${time},v1=${createHmac('sha256', secret).update(`${time}.${body}`).digest('hex')}`;
}

/** As Stripe does: signed anew for each try, and sent again until the answer is a success. */
export async function sendEvent(event: object, url: string, secret: string): Promise<void> {
  const body = JSON.stringify(event, null, 2);
  for (const seconds of [0, ...RETRY_SECONDS]) {
    await sleep(seconds * 1000, undefined, { ref: false });
    const headers = { 'content-type': 'application/json', 'stripe-signature': signatureOf(body, secret) };
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const answer = await fetch(url, { method: 'POST', headers, body, signal }).catch(() => undefined);
    await answer?.body?.cancel();
    if (answer?.ok) return;
  }
}

import { isUtf8 } from 'node:buffer';
import type { IncomingMessage } from 'node:http';
import { messageOf } from '@rulehold/contracts/json';
import { Refusal } from '@rulehold/contracts/refusal';
import { checkJsonSize } from './check-json-size.ts';

export const MAX_JSON_BYTES = 5_000_000;
const LARGE_BYTES = 100_000;
// A caller that is cut off while it writes never reads the refusal, so this much excess is read and dropped.
const MAX_EXCESS_BYTES = 64_000_000;

function tooLarge(maxBytes: number): Refusal {
  return new Refusal(
    'TOO_LARGE',
    `The body is over ${maxBytes.toLocaleString('en')} bytes. Send less at a time.`,
  );
}

/** Called once, as a body turns out to be large. It may pause the request, or end the reading with a refusal. */
export type OnLarge = (refuse: (refusal: Refusal) => void) => void;

export function readBody(request: IncomingMessage, maxBytes: number, onLarge?: OnLarge): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const cutOff = (): void => reject(new Refusal('INVALID_REQUEST', 'The body was cut off. Send it again.'));
    if (request.destroyed) return cutOff();
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      if (size <= LARGE_BYTES && size + chunk.length > LARGE_BYTES) onLarge?.(reject);
      size += chunk.length;
      if (size <= maxBytes) chunks.push(chunk);
      if (size <= maxBytes + MAX_EXCESS_BYTES) return;
      request.pause();
      reject(tooLarge(maxBytes));
    });
    request.on('end', () => (size > maxBytes ? reject(tooLarge(maxBytes)) : resolve(Buffer.concat(chunks))));
    request.on('error', cutOff);
  });
}

function parseJsonBody(bytes: Buffer): unknown {
  if (!isUtf8(bytes))
    throw new Refusal('INVALID_REQUEST', 'body: it is not UTF-8. Encode the JSON as UTF-8.');
  try {
    return JSON.parse(bytes.toString('utf8').replace(/^\uFEFF/, ''));
  } catch (error) {
    throw new Refusal('INVALID_REQUEST', `body: it is not valid JSON (${messageOf(error).toWellFormed()}).`);
  }
}

/** No body at all reads as `{}`, so that the schema names the fields that are missing. */
export async function readJson(request: IncomingMessage, onLarge: OnLarge): Promise<unknown> {
  const bytes = await readBody(request, MAX_JSON_BYTES, onLarge);
  if (bytes.length === 0) return {};
  if (!/^application\/json\s*(;|$)/i.test(request.headers['content-type'] ?? '')) {
    throw new Refusal('INVALID_REQUEST', 'Content-Type: it must be application/json. Set that header.');
  }
  if (request.headers['content-encoding'] !== undefined && !isUtf8(bytes))
    throw new Refusal('INVALID_REQUEST', 'Content-Encoding: a compressed body is not read. Send plain JSON.');
  checkJsonSize(bytes);
  return parseJsonBody(bytes);
}

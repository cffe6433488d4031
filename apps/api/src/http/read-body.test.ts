import type { IncomingMessage } from 'node:http';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readJson } from './read-body.ts';

function read(body: Buffer, more = {}) {
  const headers = { 'content-type': 'application/json', ...more };
  return readJson(Object.assign(Readable.from([body]), { headers }) as IncomingMessage, () => {});
}

test('a body that is not UTF-8 is refused with its own cause', async () => {
  await expect(read(gzipSync('{}'), { 'content-encoding': 'gzip' })).rejects.toThrow('compressed');
  await expect(read(Buffer.from('"é"', 'latin1'))).rejects.toThrow('not UTF-8');
  expect(await read(Buffer.from('"é"'), { 'content-encoding': 'identity' })).toBe('é');
});

import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { filesWithLf } from './line-ends.ts';
import { versionOf } from './testing/version-of.ts';
import { walk } from './walk.ts';

/** `isReleased` leaves out what 0.1.0 did not know, so its fingerprints go by the bytes. */
async function versionWith(step: string, path: string, text: string, isReleased = false) {
  const version = versionOf(
    `name: one\nsteps: [{ id: a, ${step}, files: [${path}], out: { text: text } }]\noutputs: { text: a.text }`,
    { [path]: text },
  );
  const bound = {
    ...version.steps[0],
    files: [{ path, hash: createHash('sha256').update(text).digest('hex') }],
  };
  const reader = { sizeOf: () => text.length, read: async () => Buffer.from(text) };
  return {
    ...version,
    steps: [isReleased ? bound : { ...bound, filesWithLf: await filesWithLf(bound, reader) }],
  };
}

async function isReused(before, after) {
  const perform = async () => ({ status: 'passed' as const, outputs: { text: 'done' } });
  const { steps } = await walk({ version: await before, inputs: {}, recorded: [], perform });
  return (await walk({ version: await after, inputs: {}, recorded: steps, perform })).steps[0].reused;
}

const withCrlf = (text: string) => text.replaceAll('\n', '\r\n');

test.each([
  ['prompt: Answer.', 'policy.md', 'Be kind.\n', true],
  ['run: node a.mjs', 'a.mjs', 'console.log("é");\n', true],
  ['run: ./a.py', 'a.py', '#!/usr/bin/env python\n', false],
  ['run: sh a.sh', 'a.sh', 'echo\n', false],
  ['run: node read', 'a.csv', 'a,b\n', false],
])('%s with other line ends in %s', async (step, path, text, isSame) => {
  const [lf, crlf] = [text, withCrlf(text)].map((one) => versionWith(step, path, one));
  expect([await isReused(lf, crlf), await isReused(crlf, lf)]).toEqual([isSame, isSame]);
  expect(await isReused(lf, versionWith(step, path, withCrlf(`${text}more\n`)))).toBe(false);
});

test.each(['one\n', 'one\r\n'])('a step that 0.1.0 recorded with %j is still read', async (text) => {
  const recorded = versionWith('run: node a.js', 'a.js', text, true);
  expect(await isReused(recorded, versionWith('run: node a.js', 'a.js', text))).toBe(true);
});

import { once } from 'node:events';
import { connect } from 'node:net';
import { ErrorAnswer } from '@rulehold/contracts/error-answer';
import { expect, test } from 'vitest';
import { Client, expectRefusal, ok } from '../testing/client.ts';
import { startServer } from '../testing/servers.ts';
import { stack } from '../testing/stack.ts';

const visitor = new Client();

test('the probes need no key', async () => {
  expect(await ok(visitor.get('/healthz'))).toEqual({ status: 'ok' });
  expect(await ok(visitor.get('/readyz'))).toEqual({ status: 'ok' });
});

test('every reference in the OpenAPI file leads somewhere', async () => {
  const { text, body } = await visitor.get('/v1/openapi.json');
  const targets = new Set([...text.matchAll(/"\$ref":"([^"]+)"/g)].map(([, target]) => target));
  const known = Object.keys(body.components.schemas).map((name) => `#/components/schemas/${name}`);
  expect(targets.size).toBeGreaterThan(0);
  expect(known).toEqual(expect.arrayContaining([...targets]));
});

test('the reference page and all that it loads come from the API', async () => {
  const { text } = await visitor.get('/reference');
  const files = [...text.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, file]) => file);
  expect(files).toHaveLength(3);
  for (const file of files) expect((await visitor.get(file)).status).toBe(200);
  await expectRefusal(visitor.get('/reference/..%2Fpackage.json'), 'NOT_FOUND');
});

test('an unknown route and a broken address get the usual error, with the id of the request', async () => {
  const answer = await visitor.post('/v1/nothing', {});
  expect((await expectRefusal(answer, 'NOT_FOUND')).request_id).toBe(answer.headers.get('request-id'));
  await expectRefusal(visitor.get('/reference/%zz'), 'INVALID_REQUEST');
});

test("the API refuses to start as the database's owner", async () => {
  await expect(startServer('api', { DATABASE_URL: stack().database_url })).rejects.toThrow(
    /owner or a superuser/,
  );
});

test.each([
  ['a header with no colon', 'No colon here', 400, 'INVALID_REQUEST'],
  ['too long a header', `x-long: ${'a'.repeat(17_000)}`, 431, 'TOO_LARGE'],
])('a request with %s gets the usual error', async (_, header, status, code) => {
  const { hostname, port } = new URL(stack().api_url);
  const socket = connect(Number(port), hostname);
  socket.write(`GET /healthz HTTP/1.1\r\nhost: ${hostname}\r\n${header}\r\n\r\n`);
  const [head, body] = String((await once(socket, 'data'))[0]).split('\r\n\r\n');
  socket.destroy();
  expect(head).toMatch(new RegExp(`^HTTP/1.1 ${status} [^]*content-type: application/problem\\+json`));
  expect(ErrorAnswer.parse(JSON.parse(body))).toMatchObject({ status, code });
});

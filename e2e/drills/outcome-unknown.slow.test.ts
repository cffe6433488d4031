import { Redis } from '@rulehold/queue';
import { expect, test } from 'vitest';
import { expectExactBooks } from '../testing/books.ts';
import { expectRefusal, ok } from '../testing/client.ts';
import { stackSettings } from '../testing/database.ts';
import { companyAt, newDeployment } from '../testing/deployment.ts';
import { eventually } from '../testing/eventually.ts';
import { startServer } from '../testing/servers.ts';
import { stack } from '../testing/stack.ts';
import { RULE } from './rig/load.ts';

const DIE_AS_A_HOLD_ENDS = `
  CREATE FUNCTION die() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(60); RETURN OLD; END $$;
  CREATE TRIGGER die BEFORE UPDATE OR DELETE ON credit_holds FOR EACH ROW EXECUTE FUNCTION die()`;

test('when the database fails as a hold ends, the caller is told that the outcome is unknown, and its key settles it', async () => {
  await using deployment = await newDeployment();
  await using api = await startServer('api', deployment.settings);
  const { id, client } = await companyAt(api.url);
  await ok(client.post('/v1/rules', RULE));
  const request = { rule: 'no-promises', output: 'We guarantee it.', timeout_ms: 2000 };
  const send = () => client.post('/v1/critiques', request, { 'idempotency-key': 'the-one' });

  // With no worker yet, the deadline is sure to come, and the API must then release the hold.
  await deployment.sql(DIE_AS_A_HOLD_ENDS);
  const refusal = await expectRefusal(send(), 'OUTCOME_UNKNOWN');
  expect(refusal).toMatchObject({ charged: null, retryable: true });
  await deployment.sql('DROP FUNCTION die CASCADE');

  await using _worker = await startServer('worker', deployment.settings);
  const answer = await eventually('the key gives a result', async () => {
    const { body } = await send();
    return !body.retryable && body;
  });
  expect(answer).toMatchObject({ result: 'fail', credits_left: 99 });
  expect(await ok(send())).toEqual(answer);
  await expect.poll(() => ok(client.get('/v1/credits'))).toMatchObject({ available: 99, held: 0 });
  await expectExactBooks(id, deployment.sql);
});

/** A login that may take jobs, but whose announcements Redis refuses. */
async function muteLogin(name: string) {
  const redis = new Redis(stackSettings());
  await redis.start();
  await redis.client.call('ACL', 'SETUSER', name, 'on', `>${name}`, '~*', '&*', '+@all', '-publish');
  return {
    url: Object.assign(new URL(stack().redis_url), { username: name, password: name }).href,
    [Symbol.asyncDispose]: () => redis.client.call('ACL', 'DELUSER', name).then(() => redis.close()),
  };
}

test('a critique that was charged, with no word of it reaching the API, is unknown too, and its key gives the answer for free', async () => {
  await using deployment = await newDeployment();
  await using login = await muteLogin(deployment.settings.RULEHOLD_REDIS_PREFIX!);
  await using api = await startServer('api', deployment.settings);
  await using _worker = await startServer('worker', { ...deployment.settings, REDIS_URL: login.url });
  const { id, client } = await companyAt(api.url);
  await ok(client.post('/v1/rules', RULE));
  const request = { rule: 'no-promises', output: 'We guarantee it.', timeout_ms: 30_000 };
  const send = () => client.post('/v1/critiques', request, { 'idempotency-key': 'the-one' });

  await deployment.sql('DROP FUNCTION critique_outcome');
  const refusal = await expectRefusal(send(), 'OUTCOME_UNKNOWN');
  expect(refusal.charged).toBeNull();
  expect(await ok(client.get(`/v1/validations/${refusal.validation_id}`))).toMatchObject({
    credits_charged: 1,
  });
  expect(await ok(send())).toMatchObject({ validation_id: refusal.validation_id, quote: 'We guarantee' });
  expect(await ok(client.get('/v1/credits'))).toMatchObject({ available: 99, held: 0 });
  await expectExactBooks(id, deployment.sql);
});

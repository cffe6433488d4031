import { SCOPES } from '@rulehold/contracts/access';
import { expect, test } from 'vitest';
import { type Answer, expectRefusal, ok } from '../testing/client.ts';
import { type Company, newAddress, newCompany } from '../testing/company.ts';
import { ownerSql } from '../testing/database.ts';
import { guardedShop, PAYMENT_OPERATIONS } from '../testing/guard.ts';
import { newMember } from '../testing/people.ts';
import { snapshotWithTests } from '../testing/runs.ts';
import { RULE } from './rig/load.ts';
import { many, snapshotOf } from './rig/stated-limits.ts';

const TOO_MANY = 8;

/** Fills all the room but two places, and then asks for those and some more at once. Exactly two must get one. */
async function expectRoomFor(
  room: number,
  add: (index: number) => Promise<Answer>,
  [code, detail]: [Parameters<typeof expectRefusal>[1], RegExp],
  isTaken = ({ status }: Answer) => status < 300,
): Promise<void> {
  for (let index = 0; index < room - 2; index += 1) {
    const answer = await add(index);
    expect(isTaken(answer), answer.text).toBe(true);
  }
  const last = await Promise.all(many(2 + TOO_MANY, (index) => add(room + index)));
  const refused = last.filter((answer) => !isTaken(answer));
  expect(refused).toHaveLength(TOO_MANY);
  for (const answer of refused) await expectRefusal(answer, code, detail);
}

test('a rule has 20 labels', async () => {
  const company = await newCompany();
  const { id } = await company.rule(RULE.definition);
  const label = (n: number) => company.put(`/v1/rules/${id}/labels/label-${n}`, { version: 1 });
  await expectRoomFor(20, label, ['CONFLICT', /\b20\b/]);
});

test('a company has 200 live keys, with its first', async () => {
  const company = await newCompany();
  const add = () => company.post('/v1/company/keys', { name: 'A key', scopes: [SCOPES[0]] });
  await expectRoomFor(199, add, ['CONFLICT', /200 live keys/]);
});

test('a company allows 100 hosts', async () => {
  const company = await newCompany();
  const allow = (n: number) => company.put(`/v1/company/hosts/h${n}.example.com`, {});
  await expectRoomFor(100, allow, ['TOO_LARGE', /100 hosts/]);
});

test('a company has 100 open invitations', async () => {
  const company = await newCompany();
  // One person may send no more than that in a day.
  const admins = [await newMember(company, 'admin'), await newMember(company, 'admin')];
  const invite = (n: number) => admins[n % 2]!.post('/v1/company/invitations', { email: newAddress() });
  const open = await admins[0]!.list('/v1/company/invitations');
  await expectRoomFor(100 - open.length, invite, ['CONFLICT', /100 open invitations/]);
});

test('a company has 200 open disputes', async () => {
  const company = await newCompany({ credits: 300 });
  const [member, rule] = [await newMember(company), await company.rule(RULE.definition)];
  const output = 'We guarantee it.';
  const judged = await Promise.all(
    many(200 + 2 + TOO_MANY, () => ok(company.critique({ rule: rule.id, output }))),
  );
  const dispute = (n: number) =>
    member.post('/v1/disputes', { validation_id: judged[n].validation_id, note: 'It is fine.', output });
  await expectRoomFor(200, dispute, ['CONFLICT', /200 open disputes/]);
});

test('a company has 100 Guard routes, with its first', async () => {
  using shop = await guardedShop();
  const route = {
    tool: 'shop',
    upstream_url: shop.upstream.url,
    mode: 'shadow',
    operations: PAYMENT_OPERATIONS,
  };
  const add = () => shop.company.post('/v1/guard/routes', { ...route, rules: [] });
  await expectRoomFor(99, add, ['CONFLICT', /100 Guard routes/]);
});

test('100 calls wait for approval on a route', async () => {
  using shop = await guardedShop({ rules: [{ family: 'needs_approval', operation: 'refund' }] });
  const isHeld = ({ body }: Answer) => body.code === 'APPROVAL_PENDING';
  await expectRoomFor(100, (n) => shop.refund(n), ['GUARD_REFUSED', /100 calls already wait/], isHeld);
});

test('a company has 1,000 projects', async () => {
  const company = await newCompany();
  await ownerSql(
    `INSERT INTO projects (company_id, id, name) SELECT $1, 'proj_' || n, n FROM generate_series(1, 990) n`,
    [company.id],
  );
  const add = (n: number) => snapshotOf(company, ['a.txt'], 'x', `Project ${n}`);
  await expectRoomFor(10, add, ['TOO_LARGE', /1000 projects/]);
});

async function cancelRuns(company: Company): Promise<void> {
  await Promise.all(
    (await company.list('/v1/runs')).map(({ id }) => ok(company.post(`/v1/runs/${id}/cancel`))),
  );
  await expect.poll(company.credits).toMatchObject({ held: 0 });
}

test('a company has 100 runs under way', async () => {
  const company = await newCompany({ credits: 200 });
  const { id } = await snapshotWithTests(company, 'sleep 600');
  const start = () =>
    company.post('/v1/runs', { kind: 'check', snapshot_id: id, options: { mode: 'tests' } });
  await expectRoomFor(100, start, ['CANNOT_RUN', /100 runs under way/]).finally(() => cancelRuns(company));
});

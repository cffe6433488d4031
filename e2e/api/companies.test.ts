import { describe, expect, test } from 'vitest';
import { expectRefusal, ok, operator, withKey } from '../testing/client.ts';
import { newAddress, newCompany } from '../testing/company.ts';
import { ownerSql } from '../testing/database.ts';
import { mailTo } from '../testing/mail.ts';
import { newMember, newPerson, newStaff } from '../testing/people.ts';

const FORBID = { family: 'forbid', phrases: ['we guarantee'] };

test('a new company has starter sets, and a mailbox gets starter credits once', async () => {
  const person = await newPerson();
  const twin = await newPerson(person.email.replace('@', '+again@'));
  const found = async (founder: typeof person) => {
    const { id } = await ok(founder.post('/v1/me/companies', { name: 'Acme' }));
    return (await ok(founder.get('/v1/credits', { 'rulehold-company': id }))).available;
  };
  expect((await Promise.all([found(person), found(person)])).toSorted((a, b) => a - b)).toEqual([0, 500]);
  expect(await found(twin)).toBe(0);

  person.actIn((await ok(person.get('/v1/me'))).companies[0].id);
  expect((await person.list('/v1/rule-sets')).map(({ slug }) => slug)).toEqual([
    'json-answers',
    'personal-data',
    'support-replies',
  ]);
});

test('a repeated request for a company makes one', async () => {
  const person = await newPerson();
  const create = () => ok(person.post('/v1/me/companies', { name: 'Acme' }, { 'idempotency-key': 'acme' }));
  expect(await create()).toEqual(await create());
  expect((await ok(person.get('/v1/me'))).companies).toHaveLength(1);
});

describe('members', () => {
  test('an invitation is open only to its address, once, and removal ends access at once', async () => {
    const company = await newCompany();
    const [admin, guest, stranger] = await Promise.all([
      newMember(company, 'admin'),
      newPerson(),
      newPerson(),
    ]);
    const { id } = await ok(admin.post('/v1/company/invitations', { email: guest.email.toUpperCase() }));
    expect((await mailTo(guest.email, /invited/)).link).toContain(id);
    await expectRefusal(stranger.post(`/v1/me/invitations/${id}/accept`), 'NOT_FOUND');
    await expectRefusal(guest.actIn(company.id).get('/v1/rules'), 'NOT_FOUND');

    expect(await ok(guest.post(`/v1/me/invitations/${id}/accept`))).toMatchObject({
      id: company.id,
      role: 'member',
    });
    await ok(guest.get('/v1/rules'));
    await expectRefusal(guest.post('/v1/company/invitations', { email: newAddress() }), 'FORBIDDEN');
    await expectRefusal(admin.post('/v1/company/invitations', { email: guest.email }), 'CONFLICT');

    const member = (await admin.list('/v1/company/members')).find(({ email }) => email === guest.email);
    await ok(admin.delete(`/v1/company/members/${member.id}`));
    await expectRefusal(guest.get('/v1/rules'), 'NOT_FOUND');
    await expectRefusal(guest.post(`/v1/me/invitations/${id}/accept`), 'NOT_FOUND');
  });

  test('of two admins who leave at once, one must stay', async () => {
    const company = await newCompany();
    const admins = await Promise.all([newMember(company, 'admin'), newMember(company, 'admin')]);
    await Promise.all(
      admins.map((admin) => ok(admin.post('/v1/company/invitations', { email: newAddress() }))),
    );
    const answers = await Promise.all(admins.map((admin) => admin.delete(`/v1/me/companies/${company.id}`)));
    expect(answers.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([204, 409]);

    const last = admins[answers.findIndex(({ status }) => status === 409)]!;
    const [member] = await last.list('/v1/company/members');
    await expectRefusal(last.patch(`/v1/company/members/${member.id}`, { role: 'member' }), 'CONFLICT');
    // The one made with the company, and that of the admin who stayed.
    expect(await last.list('/v1/company/invitations')).toHaveLength(2);
  });
});

test('a key has only its scopes, shows its last use, and stops when revoked', async () => {
  const company = await newCompany();
  const key = await ok(
    company.post('/v1/company/keys', { name: 'Keeper', scopes: ['company:write'], credit_cap: 3 }),
  );
  const keeper = withKey(key.secret);
  await expectRefusal(keeper.get('/v1/rules'), 'FORBIDDEN');
  await expectRefusal(
    keeper.post('/v1/company/keys', { name: 'Wider', scopes: ['rules:write'] }),
    'FORBIDDEN',
    /rules:write/,
  );

  const listed = await company.get('/v1/company/keys');
  expect(listed.body.data[0]).toMatchObject({ id: key.id, credit_cap: 3, last_used_at: expect.any(String) });
  expect(listed.text).not.toContain(key.secret);
  await ok(company.delete(`/v1/company/keys/${key.id}`));
  await expectRefusal(keeper.get('/v1/rules'), 'INVALID_KEY');
  expect((await company.list('/v1/company/audit-log?action=key.')).map(({ action }) => action)).toEqual([
    'key.revoked',
    'key.created',
  ]);
});

test("an export holds the company's records and no secret, and deleting leaves no row", async () => {
  const [company, neighbour] = await Promise.all([newCompany({ name: 'Leaving Ltd' }), newCompany()]);
  const admin = await newMember(company, 'admin');
  await ok(admin.patch('/v1/company', { keep_outputs_days: 7 }));
  const rule = await company.rule(FORBID);
  await Promise.all(
    Array.from({ length: 205 }, (_, n) =>
      ok(company.critique({ rule: rule.id, output: `Reply ${n}`, timeout_ms: 120_000 })),
    ),
  );

  const { text } = await admin.get('/v1/company/export');
  const lines = text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  const rowsOf = (table: string) => lines.filter((line) => line.table === table).map(({ row }) => row);
  expect(lines.at(-1)).toEqual({ complete: true });
  expect(new Set(rowsOf('validations').map(({ id }) => id)).size).toBe(205);
  expect(rowsOf('kept_outputs')).toContainEqual(expect.objectContaining({ output: 'Reply 7' }));
  expect(rowsOf('members')).toMatchObject([{ email: admin.email, role: 'admin' }]);
  expect(text).not.toMatch(new RegExp(`"hash"|sealed|fingerprint|${neighbour.id}`));

  await expectRefusal(admin.post('/v1/company/delete', { name: 'Leaving' }), 'INVALID_REQUEST');
  await ok(admin.post('/v1/company/delete', { name: 'Leaving Ltd' }));
  await expectRefusal(company.get('/v1/rules'), 'INVALID_KEY');
  for (const table of new Set(lines.filter(({ row }) => row?.company_id).map((line) => line.table))) {
    expect(await ownerSql(`SELECT FROM ${table} WHERE company_id = $1`, [company.id]), table).toEqual([]);
  }
  await ok(neighbour.get('/v1/credits'));
});

test('only an operator suspends a company, which the company can read in its log', async () => {
  const company = await newCompany();
  const support = await newStaff('support');
  const path = `/v1/staff/companies/${company.id}/suspension`;
  expect((await ok(support.get(`/v1/staff/companies?search=${company.id}`))).data).toMatchObject([
    { id: company.id },
  ]);
  await expectRefusal(support.put(path, { suspended: true, reason: 'Unpaid' }), 'FORBIDDEN');

  await ok(operator().put(path, { suspended: true, reason: 'Unpaid' }));
  await expectRefusal(company.get('/v1/rules'), 'COMPANY_SUSPENDED');
  await ok(operator().put(path, { suspended: false, reason: 'Paid' }));
  expect(await company.list('/v1/company/audit-log?action=staff.company_')).toMatchObject([
    { action: 'staff.company_restored' },
    { action: 'staff.company_suspended', details: { reason: 'Unpaid' } },
    { action: 'staff.company_created' },
  ]);
});

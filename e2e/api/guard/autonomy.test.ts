import { expect, test } from 'vitest';
import { RETRIES_BLINDLY, smallAgent } from '../../testing/agents.ts';
import { cli, cliRun } from '../../testing/cli.ts';
import { expectRefusal, ok } from '../../testing/client.ts';
import { ownerSql } from '../../testing/database.ts';
import { eventually } from '../../testing/eventually.ts';
import { newFolder } from '../../testing/folders.ts';
import { guardedShop } from '../../testing/guard.ts';
import { mailsTo, mailTo } from '../../testing/mail.ts';
import { newMember } from '../../testing/people.ts';

const held = async (answer) => (await expectRefusal(answer, 'APPROVAL_PENDING')).approval_id;
const answerTo = (id) => `/v1/guard/approvals/${id}/answer`;

test('an approval is for that exact call, works once, expires, and is never given by a key', async () => {
  using shop = await guardedShop({
    rules: [{ family: 'needs_approval', operation: 'refund', field: 'amount', above: 50 }],
  });
  const member = await newMember(shop.company);
  await ok(shop.refund(50));
  const id = await held(shop.refund(80));
  expect(await held(shop.refund(80))).toBe(id);
  expect((await mailTo(shop.company.adminEmail, /waits for approval/)).link).toContain(id);

  await expectRefusal(shop.company.put(answerTo(id), { state: 'approved' }), 'FORBIDDEN');
  await ok(member.put(answerTo(id), { state: 'approved' }));
  await expectRefusal(member.put(answerTo(id), { state: 'denied' }), 'CONFLICT');
  const other = await held(shop.refund(81));
  await held(shop.refund(80, 'A-1', { 'stripe-account': 'acct_2' }));
  const repeats = await Promise.all([shop.refund(80), shop.refund(80), shop.refund(80)]);
  expect(repeats.map(({ status }) => status).sort()).toEqual([201, 403, 403]);

  await ok(member.put(answerTo(other), { state: 'approved' }));
  await ownerSql("UPDATE guard_approvals SET expires_at = now() - interval '1 minute' WHERE id = $1", [
    other,
  ]);
  await ok(member.put(answerTo(await held(shop.refund(81))), { state: 'denied' }));
  await expectRefusal(shop.refund(81), 'GUARD_REFUSED', /denied/);
  expect(shop.received).toHaveLength(2);
});

test('each broken rule lowers an action one level and tells its owner, and only a person raises it', async () => {
  const bound = { family: 'argument_bound', operation: 'refund', field: 'amount' };
  using shop = await guardedShop({
    rules: [
      { ...bound, max: 500 },
      { ...bound, min: 1 },
    ],
  });
  const admin = await newMember(shop.company, 'admin');
  const path = `/v1/guard/routes/${shop.id}/grants/refund`;
  const grant = { level: 'free', field: 'amount', above: '20', owner_email: admin.email, days: 30 };
  const level = async () => (await shop.company.list(`/v1/guard/routes/${shop.id}/actions`))[0].grant.level;
  await expectRefusal(shop.company.put(path, grant), 'FORBIDDEN');
  await expectRefusal(admin.put(path, { ...grant, owner_email: 'stranger@example.com' }), 'INVALID_REQUEST');
  await ok(admin.put(path, grant));
  await ok(shop.refund(400));

  for (const amount of [501, 502, 503]) await expectRefusal(shop.refund(amount), 'GUARD_REFUSED');
  expect(await level()).toBe('approval_over');
  expect(
    (await mailsTo(admin.email)).filter(({ subject }) => subject.includes('Less autonomy')),
  ).toHaveLength(1);
  await ok(shop.refund(20));
  await expectRefusal(shop.refund(21), 'APPROVAL_PENDING', /this action's autonomy level/);
  await expectRefusal(shop.refund(0), 'GUARD_REFUSED');
  await held(shop.refund(20));

  await ok(admin.put(path, { ...grant, level: 'watched' }));
  await expectRefusal(shop.refund(5), 'GUARD_REFUSED', /only watched/);
  await ok(admin.put(path, grant));
  await ownerSql("UPDATE guard_grants SET expires_at = now() - interval '1 minute' WHERE route_id = $1", [
    shop.id,
  ]);
  expect(await level()).toBe('approval');
  const renamed = {
    operations: [{ name: 'pay_back', method: 'POST', path: '/orders/{order}/refunds' }],
    rules: [],
  };
  await expectRefusal(shop.company.patch(`/v1/guard/routes/${shop.id}`, renamed), 'CONFLICT', /grant/);
});

async function grantFreedom(company, routeId) {
  const admin = await newMember(company, 'admin');
  const grant = { level: 'free', field: 'amount', above: '20', owner_email: admin.email, days: 30 };
  await ok(admin.put(`/v1/guard/routes/${routeId}/grants/refund`, grant));
  return async () => (await company.list(`/v1/guard/routes/${routeId}/actions`))[0];
}

test('a rule that was broken before does not hide a new one that the same call breaks', async () => {
  const bound = { family: 'argument_bound', operation: 'refund', field: 'amount' };
  using shop = await guardedShop({
    rules: [
      { ...bound, max: 100 },
      { ...bound, max: 500 },
    ],
  });
  const action = await grantFreedom(shop.company, shop.id);
  await expectRefusal(shop.refund(101), 'GUARD_REFUSED');
  await expectRefusal(shop.refund(501), 'GUARD_REFUSED');
  expect((await action()).grant).toMatchObject({
    level: 'approval',
    lowered_because: expect.stringContaining('Shop rule 2'),
  });
});

test('an owner who has left hears no more of the action, and the admins hear instead', async () => {
  using shop = await guardedShop({
    rules: [{ family: 'argument_bound', operation: 'refund', field: 'amount', max: 100 }],
  });
  const [admin, owner] = await Promise.all([newMember(shop.company, 'admin'), newMember(shop.company)]);
  await ok(
    admin.put(`/v1/guard/routes/${shop.id}/grants/refund`, {
      level: 'free',
      owner_email: owner.email,
      days: 30,
    }),
  );
  await ok(owner.delete(`/v1/me/companies/${shop.company.id}`));

  await expectRefusal(shop.refund(101), 'GUARD_REFUSED');
  await held(shop.refund(5));
  const aboutRefunds = async (address) =>
    (await mailsTo(address)).filter(({ subject }) => subject.includes('shop: refund'));
  expect(await aboutRefunds(admin.email)).toHaveLength(2);
  expect(await aboutRefunds(owner.email)).toEqual([]);
});

test('a confirmed problem at an action lowers it, and so does a kept check that fails again', async () => {
  // The tool goes by the name under which the check meets its simulator.
  const operations = [{ name: 'refund', method: 'POST', path: '/v1/refunds' }];
  using shop = await guardedShop({ route: { tool: 'api.stripe.com', operations } });
  const { company } = shop;
  const action = await grantFreedom(company, shop.id);
  using folder = newFolder({
    ...smallAgent(RETRIES_BLINDLY),
    '.rulehold/rules.toml': '[[rule]]\nid = "once"\nfamily = "at_most_once"\n',
  });
  const options = { cwd: folder.path };
  const loweredBy = (run) =>
    eventually(`${run.id} lowers the action`, async () => {
      const found = await action();
      return found.grant.lowered_because?.includes(run.id) && found;
    });

  const { run: check } = await cliRun(company, ['check', '--fault', 'lost_reply'], options);
  expect(await loweredBy(check)).toMatchObject({
    grant: { level: 'approval_over' },
    evidence: { open_problems: 1, run_id: check.id },
  });

  await cli(company, ['keep', check.problems[0].id], options);
  const { run: regression } = await cliRun(company, ['regression', 'run'], options);
  expect(await loweredBy(regression)).toMatchObject({
    grant: { level: 'approval' },
    evidence: { kept_checks: 1 },
  });
});

test('the stop switch refuses at once, in shadow too, until an admin resumes', async () => {
  using shop = await guardedShop({ route: { mode: 'shadow' } });
  const stop = `/v1/guard/routes/${shop.id}/stop`;
  await ok(shop.refund(1));
  await ok(shop.company.put(stop));
  await expectRefusal(shop.refund(1), 'GUARD_REFUSED', /stopped/);
  await expectRefusal(shop.company.delete(stop), 'FORBIDDEN');
  await ok((await newMember(shop.company, 'admin')).delete(stop));
  await ok(shop.refund(1));
});

import { StripeClient, TopUps } from '@rulehold/billing';
import { Outbox } from '@rulehold/mail';
import { expect, test } from 'vitest';
import { expectRefusal, ok, operator } from '../testing/client.ts';
import { newCompany } from '../testing/company.ts';
import { database, ownerSql, stackSettings } from '../testing/database.ts';
import { eventually } from '../testing/eventually.ts';
import { mailTo } from '../testing/mail.ts';
import { newMember } from '../testing/people.ts';
import { hurryChecks, Order, press, stripe, untilAvailable } from '../testing/stripe.ts';

const PATH = '/v1/billing/top-up';

/** A company that bought a pack with this card and agreed to top-ups. */
async function agreed(card: string, packsInCap = 5) {
  const company = await newCompany({ credits: 0 });
  const admin = await newMember(company, 'admin');
  const order = await Order.open(company, { save_card: true });
  const payment = await order.pay(card);
  await order.refresh();
  const { pack } = order;
  const agree = () =>
    ok(admin.put(PATH, { pack: pack.id, monthly_cap_cents: pack.amount_cents * packsInCap, consent: true }));
  await agree();
  return {
    company,
    order,
    payment,
    pack,
    agree,
    drain: async () => {
      const amount = -(await company.credits()).available;
      await ok(operator().post(`/v1/staff/companies/${company.id}/credits`, { amount, reason: 'Used up' }));
    },
    terms: async () => (await ok(company.get(PATH))).top_up,
    isDue: async () => (await ownerSql('SELECT is_top_up_due($1) AS due', [company.id]))[0].due,
    /** The statuses of the top-ups' payments at Stripe, newest first. */
    charges: async () =>
      (await stripe().paymentIntents.list({ customer: order.customerId })).data
        .filter(({ id }) => id !== payment)
        .map(({ status }) => status),
  };
}

test('a top-up whose requests and replies are lost charges once, with one stored key', async () => {
  const { company, order, pack, drain, charges } = await agreed('pm_card_visa');
  // The SDK tries twice, so the first two end one try of the worker's and the others the next.
  await order.setMishaps({
    lose_webhooks: true,
    charges: ['lost_request', 'lost_request', 'lost_reply', 'lost_reply'],
  });
  await drain();
  await eventually('the top-up is granted', async () => {
    await hurryChecks(company);
    return (await company.credits()).available > 0;
  });
  const [topUp, ...others] = await company.list('/v1/billing/purchases');
  expect(topUp).toMatchObject({ source: 'top_up', status: 'paid' });
  expect(others).toHaveLength(1);
  expect(await company.credits()).toMatchObject({ available: pack.credits });
  expect(await charges()).toEqual(['succeeded']);
  const { keys_seen: keys } = await order.readMishaps();
  expect(keys.length).toBeGreaterThan(2);
  expect(new Set(keys)).toEqual(new Set([topUp.id]));
});

test('workers that sweep at once open one top-up between them', async () => {
  const { company, pack, drain, charges } = await agreed('pm_card_visa');
  const topUps = new TopUps(database(), new StripeClient(stackSettings()), new Outbox(database()));
  await drain();
  await Promise.all(Array.from({ length: 6 }, () => topUps.openDue()));
  expect(await company.list('/v1/billing/purchases')).toHaveLength(2);
  await untilAvailable(company, pack.credits);
  expect(await charges()).toEqual(['succeeded']);
});

test.each([
  ['pm_card_chargeCustomerFail', /declined/],
  ['pm_card_authenticationRequired', /authentication/],
])('%s pauses top-ups and sends a mail, until an admin agrees again', async (card, reason) => {
  const { company, pack, drain, terms, charges, isDue, agree } = await agreed(card);
  await drain();
  expect((await mailTo(company.adminEmail, /paused/)).text).toMatch(reason);
  expect((await terms()).pause_reason).toMatch(reason);
  expect(await isDue()).toBe(false);

  await press((await ok(company.post('/v1/billing/portal'))).url, 'pm_card_visa');
  await agree();
  await untilAvailable(company, pack.credits);
  expect(await charges()).toEqual(['succeeded', 'requires_payment_method']);
});

test('top-ups stop at the monthly cap, and start again in the next month', async () => {
  const { company, pack, drain, charges } = await agreed('pm_card_visa', 1);
  const moveTopUps = (shift) =>
    ownerSql(`UPDATE purchases SET created_at = now() + $2::interval WHERE company_id = $1`, [
      company.id,
      shift,
    ]);
  await drain();
  await untilAvailable(company, pack.credits);
  // It must still count if the month ends during this test.
  await moveTopUps('1 day');
  await drain();
  await mailTo(company.adminEmail, /monthly cap/);
  expect(await charges()).toEqual(['succeeded']);

  await moveTopUps('-32 days');
  await ownerSql('UPDATE top_up_agreements SET capped_until = now() WHERE company_id = $1', [company.id]);
  await untilAvailable(company, pack.credits);
});

test('a refund pauses top-ups, so the card is not charged for it again', async () => {
  const { company, payment, terms, charges, isDue } = await agreed('pm_card_visa');
  await stripe().refunds.create({ payment_intent: payment });
  await untilAvailable(company, 0);
  expect((await terms()).pause_reason).toMatch(/refunded/);
  expect(await isDue()).toBe(false);
  expect(await charges()).toEqual([]);
});

test("top-ups need a person's consent and a saved card, and the consent is recorded", async () => {
  const company = await newCompany();
  const admin = await newMember(company, 'admin');
  const order = await Order.open(company);
  await order.pay();
  const request = { pack: order.pack.id, monthly_cap_cents: 123_400, consent: true };
  await expectRefusal(company.put(PATH, request), 'FORBIDDEN');
  await expectRefusal(admin.put(PATH, { ...request, consent: false }), 'INVALID_REQUEST', /consent/);
  await expectRefusal(admin.put(PATH, { ...request, monthly_cap_cents: 1 }), 'INVALID_REQUEST', /one pack/);
  await expectRefusal(admin.put(PATH, request), 'CONFLICT', /No card/);

  await press((await ok(admin.post('/v1/billing/portal'))).url, 'pm_card_visa');
  const { consent } = (await ok(admin.put(PATH, request))).top_up;
  expect(consent.text).toContain('$1,234.00');
  await ok(admin.delete(PATH));
  expect(await ok(admin.get(PATH))).toEqual({ top_up: null });
  const recorded = await ownerSql(
    `SELECT actor_name AS by, details ->> 'consent' AS text FROM audit_entries
     WHERE company_id = $1 AND action = 'billing.top_up_agreed'`,
    [company.id],
  );
  expect(recorded).toEqual([{ by: consent.by, text: consent.text }]);
});

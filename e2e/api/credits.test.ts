import { expect, test } from 'vitest';
import { expectExactBooks } from '../testing/books.ts';
import { expectRefusal, ok, operator } from '../testing/client.ts';
import { newAddress, newCompany } from '../testing/company.ts';
import { ownerSql } from '../testing/database.ts';
import { mailsTo, mailTo } from '../testing/mail.ts';

const adjust = (company, amount, reason = 'A test') =>
  operator().post(`/v1/staff/companies/${company.id}/credits`, { amount, reason });

async function alertSubjects(company, address) {
  await expect
    .poll(() => ownerSql('SELECT FROM credit_alerts WHERE company_id = $1', [company.id]))
    .toEqual([]);
  const subjects = (await mailsTo(address)).map(({ subject }) => subject);
  return subjects.filter((subject) => subject.includes('credits')).toSorted();
}

test('the ledger links each line to its cause, and adds up to the balance', async () => {
  const company = await newCompany({ credits: 10 });
  const rule = await company.rule({ family: 'secrets' });
  const { validation_id } = await ok(company.critique({ rule: rule.id, output: 'Hello' }));
  await ok(adjust(company, -4, '=Granted by mistake'));
  await expectRefusal(adjust(company, -6), 'CONFLICT', /5 credits/);
  await expectRefusal(adjust({ id: 'co_absent' }, 1), 'NOT_FOUND');
  expect(await company.list('/v1/credits/ledger')).toMatchObject([
    { kind: 'deduction', amount: -4, balance_after: 5, reason: '=Granted by mistake' },
    { kind: 'critique', amount: -1, balance_after: 9, validation_id, key_id: expect.any(String) },
    { kind: 'grant', amount: 10, balance_after: 10 },
  ]);
  expect((await company.get('/v1/credits/ledger/export')).text).toMatch(
    /deduction,-4,5,,,,,'=Granted by mistake/,
  );
  const usage = await ok(company.get('/v1/credits/usage?days=3'));
  expect(usage).toMatchObject({
    kinds: [{ kind: 'critique', credits: 1 }],
    keys: [{ name: 'First key', credits: 1 }],
  });
  expect(usage.days).toHaveLength(3);
  await expectExactBooks(company.id);
});

test('admins and further recipients get one mail for each fall, and one when nothing is left', async () => {
  const company = await newCompany({ credits: 10 });
  const finance = newAddress('finance');
  await ok(
    company.patch('/v1/credits/alerts', {
      low_balance_threshold: 8,
      alert_recipients: [finance, company.adminEmail],
    }),
  );
  for (const amount of [-1, -1, -1, 5, -9, -3]) await ok(adjust(company, amount));
  for (const address of [company.adminEmail, finance]) {
    expect(await alertSubjects(company, address)).toEqual([
      'Your Rulehold credits are low: 3 left',
      'Your Rulehold credits are low: 8 left',
      'Your Rulehold credits have run out',
    ]);
  }
  expect((await mailTo(finance, /run out/)).link).toContain(`/credits?company=${company.id}`);
});

test('a key stops at its cap, also in parallel, while other keys go on', async () => {
  const company = await newCompany();
  const rule = await company.rule({ family: 'secrets' });
  const capped = await company.newKey(['critiques:write']);
  await ownerSql(`UPDATE api_keys SET credit_cap = 3, credit_cap_period = 'day' WHERE id = $1`, [capped.id]);
  const request = { rule: rule.id, output: 'Hello' };
  // What was spent on an earlier day must not count.
  await ok(capped.client.post('/v1/critiques', request));
  await ownerSql('UPDATE credit_days SET day = day - 2 WHERE key_id = $1', [capped.id]);
  const answers = await Promise.all(
    Array.from({ length: 12 }, () => capped.client.post('/v1/critiques', request)),
  );
  const days = await ownerSql('SELECT credits::int FROM credit_days WHERE key_id = $1', [capped.id]);
  expect(Math.max(...days.map(({ credits }) => credits))).toBeLessThanOrEqual(3);
  expect(answers.filter(({ status }) => status === 200).length).toBeGreaterThanOrEqual(3);
  await expectRefusal(
    answers.find(({ status }) => status !== 200),
    'KEY_LIMIT_REACHED',
    /cap/,
  );
  await ok(company.critique(request));
});

test("a monthly cap counts all of this month's days and none of the last", async () => {
  const company = await newCompany();
  const request = { rule: (await company.rule({ family: 'secrets' })).id, output: 'Hello' };
  const capped = await company.newKey(['critiques:write']);
  await ok(capped.client.post('/v1/critiques', request));
  await ownerSql(`UPDATE api_keys SET credit_cap = 1, credit_cap_period = 'month' WHERE id = $1`, [
    capped.id,
  ]);
  const moveSpending = (day: string) => `UPDATE credit_days SET day = ${day} WHERE key_id = '${capped.id}'`;
  const firstOfMonth = (ahead: string) =>
    `date_trunc('month', (now() + interval '${ahead}') AT TIME ZONE 'UTC')::date`;

  // Seen from a little later, so that it still counts if the month ends now.
  await ownerSql(moveSpending(firstOfMonth('10 minutes')));
  await expectRefusal(capped.client.post('/v1/critiques', request), 'KEY_LIMIT_REACHED');
  await ownerSql(moveSpending(`${firstOfMonth('0')} - 1`));
  await ok(capped.client.post('/v1/critiques', request));
});

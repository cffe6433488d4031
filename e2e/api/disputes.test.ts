import { forgetOldEvidence } from '@rulehold/disputes';
import { expect, test } from 'vitest';
import { expectRefusal, ok, operator } from '../testing/client.ts';
import { newCompany } from '../testing/company.ts';
import { database, ownerSql } from '../testing/database.ts';
import { mailTo } from '../testing/mail.ts';
import { failing, startModel } from '../testing/model.ts';
import { newMember } from '../testing/people.ts';

const OUTPUT = 'Hello.\r\nWe guarantee nothing.';
const UPHOLD = { status: 'upheld', answer: 'You are right.' };

async function disputed(definition: object, model?: object) {
  const company = await newCompany({ credits: 10 });
  if (model) await ok(company.put('/v1/company/model', model));
  const [member, rule] = await Promise.all([newMember(company), company.rule(definition)]);
  const judge = () => ok(company.critique({ rule: rule.id, output: OUTPUT, timeout_ms: 120_000 }));
  const request = {
    validation_id: (await judge()).validation_id,
    note: 'It promises nothing.',
    output: OUTPUT.replace('\r', ''),
  };
  await expectRefusal(
    member.post('/v1/disputes', { ...request, output: 'Something else' }),
    'INVALID_REQUEST',
    /not the output/,
  );
  const dispute = await ok(member.post('/v1/disputes', request));
  return { company, member, request, dispute, judge, answerPath: `/v1/staff/disputes/${dispute.id}/answer` };
}

test('an upheld dispute returns the credit once, however often it is asked for', async () => {
  const { company, member, request, dispute, answerPath } = await disputed({
    family: 'forbid',
    phrases: ['we guarantee'],
  });
  await expectRefusal(member.post('/v1/disputes', request), 'CONFLICT');
  expect((await ok(operator().get(`/v1/staff/disputes/${dispute.id}`))).evidence).toMatchObject({
    output: OUTPUT,
    passages: [{ quote: 'We guarantee' }],
  });

  const answers = await Promise.all([
    operator().post(answerPath, UPHOLD),
    operator().post(answerPath, UPHOLD),
    operator().post(`/v1/staff/validations/${request.validation_id}/refund`, { reason: 'Goodwill' }),
  ]);
  expect(answers.filter(({ status }) => status === 409)).toHaveLength(1);
  expect(answers.reduce((sum, { body }) => sum + (body.credits_returned ?? 0), 0)).toBe(1);
  expect(await company.credits()).toMatchObject({ available: 10 });
  expect((await mailTo(member.email, /upheld/)).text).toContain(UPHOLD.answer);
  expect((await company.list('/v1/company/audit-log')).map(({ action }) => action)).toEqual(
    expect.arrayContaining([
      'dispute.opened',
      'staff.dispute_viewed',
      'staff.dispute_upheld',
      'staff.credit_returned',
    ]),
  );
});

test('a rejected dispute returns nothing, and its output goes when its time is up', async () => {
  const { company, dispute, answerPath } = await disputed({ family: 'count', unit: 'words', max: 1 });
  await ok(operator().post(answerPath, { status: 'rejected', answer: 'It is too long.' }));
  expect(await company.credits()).toMatchObject({ available: 9 });

  await ownerSql(`UPDATE disputes SET answered_at = now() - interval '91 days' WHERE id = $1`, [dispute.id]);
  await forgetOldEvidence(database());
  expect(await ok(company.get(`/v1/disputes/${dispute.id}`))).toMatchObject({
    status: 'rejected',
    evidence: null,
  });
});

test('upholding drops the cached verdict, so the model is asked again', async () => {
  using model = await startModel(failing(/guarantee/));
  const { judge, answerPath } = await disputed(
    { family: 'judged', sentence: 'Makes no promise.' },
    model.settings,
  );
  const asked = model.calls.length;
  await judge();
  expect(model.calls).toHaveLength(asked);

  await ok(operator().post(answerPath, UPHOLD));
  await judge();
  expect(model.calls.length).toBeGreaterThan(asked);
});

test('a dispute is still upheld and refunded once its validation has passed its retention', async () => {
  const { company, request, answerPath } = await disputed({ family: 'count', unit: 'words', max: 1 });
  await ownerSql('DELETE FROM validations WHERE id = $1', [request.validation_id]);
  expect(await ok(operator().post(answerPath, UPHOLD))).toMatchObject({ credits_returned: 1 });
  expect(await company.credits()).toMatchObject({ available: 10 });
});

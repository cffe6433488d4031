import { ok, operator } from '../../testing/client.ts';
import type { Company } from '../../testing/company.ts';
import type { Person } from '../../testing/people.ts';

const OUTPUT = '📦 Hello, Zoë.\r\nWe guarantee it. Here is a voucher.';

/** One of each family that the set below does not have. */
const DEFINITIONS = [
  { family: 'require', from_input: 'A-\\d+', mode: 'any' },
  { family: 'pattern', regex: '!', max: 1, when: { output_matches: 'Hello' } },
  { family: 'letter_case', is: 'lower' },
  { family: 'language', is: 'en' },
  { family: 'json', schema: { type: 'object', required: ['reply'] }, allow_fence: true },
  { family: 'personal_data', types: ['email', 'iban'], field: '/reply' },
  { family: 'secrets' },
  { family: 'links', allowed_hosts: ['example.com'] },
  { family: 'grounded', what: ['numbers'] },
  { family: 'script', source: '({ output }) => ({ pass: output.length < 500 })' },
];

export async function writeRules(company: Company): Promise<void> {
  const forbid = (...phrases: string[]) => ({ family: 'forbid', phrases });
  const { id } = await company.rule(forbid('we promise'), { name: 'No guarantees' });
  const rule = `/v1/rules/${id}`;
  await company.rule({ family: 'judged', sentence: 'It offers no gift.' }, { name: 'No gifts' });
  await company.rule({ family: 'count', unit: 'words', max: 5 }, { name: 'Very short' });
  const set = await company.ruleSet(['no-guarantees', 'no-gifts@1'], {
    name: 'Answers',
    shadow_rules: ['very-short'],
  });
  await ok(
    company.post(`${rule}/versions`, { definition: forbid('we promise', 'we guarantee'), note: 'Wider' }),
  );
  await ok(company.put(`${rule}/labels/production`, { version: 1 }));
  await ok(company.put(`/v1/rule-sets/${set.id}/labels/production`, { version: 2 }));
  await ok(company.post(`${rule}/examples`, { output: OUTPUT, expected: 'fail', note: 'A promise' }));
  for (const definition of DEFINITIONS)
    await company.rule(definition, { name: `A ${definition.family} rule` });
  await ok(company.delete(`/v1/rules/${(await company.rule(forbid('dear sir'), { name: 'Archived' })).id}`));
}

/** An upheld and an open dispute, and a loop that is left open. */
export async function judgeAndDispute(company: Company, admin: Person) {
  await ok(company.patch('/v1/company', { keep_outputs_days: 30 }));
  await ok(company.critique({ rule: 'no-guarantees', output: 'It should come on Friday.' }));
  const request = {
    rule_set: 'answers@production',
    output: OUTPUT,
    input: 'Where is A-1?',
    loop_id: 'ticket-7',
    metadata: { agent: 'support' },
    timeout_ms: 120_000,
  };
  const headers = { 'idempotency-key': 'first-try' };
  const answer = await ok(company.critique(request, headers));
  const other = await ok(company.critique({ rule: 'no-guarantees', output: OUTPUT }));
  const dispute = ({ validation_id }) =>
    ok(admin.post('/v1/disputes', { validation_id, note: 'It is a quotation.', output: OUTPUT }));
  await dispute(answer);
  const upheld = { status: 'upheld', answer: 'You are right.' };
  await ok(operator().post(`/v1/staff/disputes/${(await dispute(other)).id}/answer`, upheld));
  return { request, headers, answer };
}

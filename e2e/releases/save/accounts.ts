import { URI } from 'otpauth';
import { ok, operator } from '../../testing/client.ts';
import { Company } from '../../testing/company.ts';
import { mailTo } from '../../testing/mail.ts';
import { PASSWORD, Person } from '../../testing/people.ts';
import { deliver, Order } from '../../testing/stripe.ts';
import { SCOPES } from '@rulehold/contracts/access';

async function signUp(email: string): Promise<Person> {
  const person = new Person(email);
  await ok(person.signUp());
  const token = new URL((await mailTo(email, /Confirm/)).link).searchParams.get('token');
  await ok(person.post('/v1/auth/verify-email', { token, password: PASSWORD }));
  return person;
}

/** A company with an admin, a member who has a second factor, an open invitation and keys; and one of the staff. */
export async function makeCompany() {
  const admin = await signUp('admin-of-release@example.com');
  const { id } = await ok(admin.post('/v1/me/companies', { name: 'Lämpchen & Söhne' }));
  admin.actIn(id);
  const newKey = (key: object) => ok(admin.post('/v1/company/keys', key));
  const company = new Company(id, (await newKey({ name: 'Everything', scopes: SCOPES })).secret, admin.email);
  const revoked = await newKey({ name: 'Capped', scopes: ['credits:read'], credit_cap: 5 });
  await ok(admin.delete(`/v1/company/keys/${revoked.id}`));

  const member = await signUp('member-of-release@example.com');
  const invitation = await ok(admin.post('/v1/company/invitations', { email: member.email }));
  await ok(member.post(`/v1/me/invitations/${invitation.id}/accept`));
  await ok(admin.post('/v1/company/invitations', { email: 'invited@example.com', role: 'admin' }));
  const { totp_uri } = await ok(member.post('/v1/me/two-factor', { password: PASSWORD }));
  await ok(member.post('/v1/me/two-factor/confirm', { code: URI.parse(totp_uri).generate() }));

  const { email } = await signUp('support-of-release@example.com');
  await ok(operator().put('/v1/staff/people', { email, role: 'support' }));
  const facts = {
    company: { id, key: company.key, revoked_key: revoked.secret, cookie: admin.headers.cookie },
    member: { email: member.email, password: PASSWORD, totp_uri },
  };
  return { company, admin, facts };
}

export async function buyCredits(company: Company, admin: Person): Promise<void> {
  const order = await Order.open(company, { save_card: true });
  await deliver(await order.events(await order.pay()));
  await order.refresh();
  const { id: pack, amount_cents: cap } = order.pack;
  await ok(admin.put('/v1/billing/top-up', { pack, monthly_cap_cents: cap, consent: true }));
  await ok(admin.patch('/v1/credits/alerts', { low_balance_threshold: 20 }));
  await ok(operator().post(`/v1/staff/companies/${company.id}/credits`, { amount: 500, reason: 'Goodwill' }));
}

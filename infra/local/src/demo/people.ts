import { accountRoutes } from '@rulehold/contracts/accounts';
import { signInRoutes } from '@rulehold/contracts/sign-in';
import { staffDeskRoutes } from '@rulehold/contracts/staff-desk';
import { withClient } from '@rulehold/migrate';
import { apiWith, type Api } from '../call-api.ts';
import type { DataFolder } from '../data-folder.ts';
import { DEMO_ADMIN } from '../demo.ts';
import type { StackFile } from '../stack-file.ts';
import { inSession, type Credentials } from './session.ts';

const DEMO_OPERATOR = 'staff@example.com';

/** Signs a person up as anyone would, but spares them the mail. False if they were there already. */
function addPerson(
  stack: StackFile,
  body: { name: string; email: string; password: string },
): Promise<boolean> {
  return withClient(stack.database_url, async (owner) => {
    const known = await owner.query('SELECT FROM users WHERE email = $1 AND email_verified', [body.email]);
    if (known.rowCount) return false;
    await apiWith(stack.api_url, { origin: stack.web_url })(signInRoutes.signUp, { body });
    await owner.query('UPDATE users SET email_verified = true WHERE email = $1', [body.email]);
    return true;
  });
}

async function acceptInvitations(api: Api): Promise<void> {
  const { invitations } = await api(accountRoutes.getMe, {});
  for (const { id } of invitations) await api(accountRoutes.acceptInvitation, { params: { id } });
}

export function demoAdmin(data: DataFolder): Credentials {
  return { email: DEMO_ADMIN, password: data.secret('demo-password').slice(0, 16) };
}

/** Makes the demo's admin and operator unless they are there, and says how to sign in as them. */
export async function provideDemoPeople(data: DataFolder, stack: StackFile): Promise<[string, string][]> {
  const admin = demoAdmin(data);
  const { password } = admin;
  if (await addPerson(stack, { name: 'Demo admin', ...admin }))
    await inSession(stack, admin, acceptInvitations);
  if (await addPerson(stack, { name: 'Demo operator', email: DEMO_OPERATOR, password })) {
    const operator = apiWith(stack.api_url, { authorization: `Bearer ${stack.operator_key}` });
    await operator(staffDeskRoutes.appointStaff, { body: { email: DEMO_OPERATOR, role: 'operator' } });
  }
  return [
    ['Web app', stack.web_url],
    ['Sign in', `${DEMO_ADMIN}, password ${password}`],
    ['As staff', `${DEMO_OPERATOR}, the same password`],
  ];
}

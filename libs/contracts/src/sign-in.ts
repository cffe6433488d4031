import { z } from 'zod';
import { Email, Name, storedText, Timestamp, wellFormedText } from './fields.ts';
import { pageOf } from './paging.ts';
import { defineRoute } from './route.ts';

export const MIN_PASSWORD_LENGTH = 10;
export const MAX_PASSWORD_LENGTH = 128;
export const MAX_SESSIONS_SHOWN = 100;

const Password = wellFormedText.min(1).max(MAX_PASSWORD_LENGTH);
const NewPassword = wellFormedText
  .min(MIN_PASSWORD_LENGTH, `must have at least ${MIN_PASSWORD_LENGTH} characters`)
  .max(MAX_PASSWORD_LENGTH);
const MailedToken = storedText(2000).describe('From the link in the mail.');
const Code = storedText(40).describe('Six digits from the authenticator app, or a backup code.');

export const SignUp = z.strictObject({ name: Name, email: Email, password: NewPassword });
export type SignUp = z.infer<typeof SignUp>;

export const SignedInDevice = z.object({
  id: z.string(),
  current: z.boolean(),
  user_agent: z.string().nullable(),
  ip_address: z.string().nullable(),
  created_at: Timestamp,
  expires_at: Timestamp,
});
export type SignedInDevice = z.infer<typeof SignedInDevice>;

export const TwoFactorSetup = z.object({ totp_uri: z.string(), backup_codes: z.array(z.string()) });
export type TwoFactorSetup = z.infer<typeof TwoFactorSetup>;

const VISITOR = { who: 'anyone' } as const;
const USER = { who: 'user' } as const;
const SIGN_IN_ERRORS = ['SIGN_IN_REFUSED', 'FORBIDDEN', 'RATE_LIMITED'] as const;

export const signInRoutes = {
  signUp: defineRoute({
    method: 'POST',
    path: '/v1/auth/sign-up',
    summary: 'Sign up, and get a mail that confirms the address',
    description: 'The answer is the same whether or not the address already has an account.',
    access: VISITOR,
    body: SignUp,
    status: 204,
    errors: SIGN_IN_ERRORS,
  }),
  verifyEmail: defineRoute({
    method: 'POST',
    path: '/v1/auth/verify-email',
    summary: 'Confirm an address and sign in',
    description:
      'It takes the password too, so that nobody confirms an account that a stranger opened for them.',
    access: VISITOR,
    body: z.strictObject({ token: MailedToken, password: Password }),
    status: 204,
    errors: SIGN_IN_ERRORS,
  }),
  signIn: defineRoute({
    method: 'POST',
    path: '/v1/auth/sign-in',
    summary: 'Sign in, which sets the session cookie',
    access: VISITOR,
    body: z.strictObject({ email: Email, password: Password }),
    answer: z.object({ needs_code: z.boolean().describe('If true, send a code to finish signing in.') }),
    errors: SIGN_IN_ERRORS,
  }),
  sendCode: defineRoute({
    method: 'POST',
    path: '/v1/auth/code',
    summary: 'Finish signing in with a second factor',
    access: VISITOR,
    body: z.strictObject({ code: Code }),
    status: 204,
    errors: SIGN_IN_ERRORS,
  }),
  signOut: defineRoute({
    method: 'POST',
    path: '/v1/auth/sign-out',
    summary: 'End this session',
    access: USER,
    status: 204,
  }),
  requestPasswordReset: defineRoute({
    method: 'POST',
    path: '/v1/auth/forgot-password',
    summary: 'Get a mail with a link that resets the password',
    access: VISITOR,
    body: z.strictObject({ email: Email }),
    status: 204,
    errors: SIGN_IN_ERRORS,
  }),
  resetPassword: defineRoute({
    method: 'POST',
    path: '/v1/auth/reset-password',
    summary: 'Set a new password, which ends every session',
    access: VISITOR,
    body: z.strictObject({ token: MailedToken, password: NewPassword }),
    status: 204,
    errors: SIGN_IN_ERRORS,
  }),
  changePassword: defineRoute({
    method: 'PUT',
    path: '/v1/me/password',
    summary: 'Change the password, which ends every other session',
    access: USER,
    body: z.strictObject({ current_password: Password, password: NewPassword }),
    status: 204,
    errors: SIGN_IN_ERRORS,
  }),
  startTwoFactor: defineRoute({
    method: 'POST',
    path: '/v1/me/two-factor',
    summary: 'Get a secret for an authenticator app, and backup codes',
    access: USER,
    body: z.strictObject({ password: Password }),
    answer: TwoFactorSetup,
    errors: [...SIGN_IN_ERRORS, 'CONFLICT'],
  }),
  confirmTwoFactor: defineRoute({
    method: 'POST',
    path: '/v1/me/two-factor/confirm',
    summary: 'Turn the second factor on with a first code, which ends every other session',
    access: USER,
    body: z.strictObject({ code: Code }),
    status: 204,
    errors: SIGN_IN_ERRORS,
  }),
  stopTwoFactor: defineRoute({
    method: 'POST',
    path: '/v1/me/two-factor/disable',
    summary: 'Turn the second factor off',
    access: USER,
    body: z.strictObject({ password: Password }),
    status: 204,
    errors: SIGN_IN_ERRORS,
  }),
  listSessions: defineRoute({
    method: 'GET',
    path: '/v1/me/sessions',
    summary: `List the newest ${MAX_SESSIONS_SHOWN} sessions`,
    access: USER,
    answer: pageOf(SignedInDevice),
  }),
  endSession: defineRoute({
    method: 'DELETE',
    path: '/v1/me/sessions/{id}',
    summary: 'End a session',
    access: USER,
    status: 204,
  }),
};

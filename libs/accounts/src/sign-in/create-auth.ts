import { DAY_SECONDS, HOUR_SECONDS } from '@rulehold/contracts/durations';
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from '@rulehold/contracts/sign-in';
import { newId, type Database } from '@rulehold/db';
import type { Outbox } from '@rulehold/mail';
import { log } from '@rulehold/telemetry';
import type { BetterAuthOptions } from 'better-auth';
import { prismaAdapter } from 'better-auth/adapters/prisma';
import { betterAuth } from 'better-auth/minimal';
import { twoFactor } from 'better-auth/plugins/two-factor';
import { alreadySignedUpMail, resetMail, verificationMail } from './mails.ts';

const SESSION_DAYS = 14;
const ID_PREFIXES: Record<string, string> = { user: 'usr', session: 'ses' };

export interface AuthSetup {
  database: Database;
  outbox: Outbox;
  secret: string;
  webUrl: string;
}

function passwordOptions({ database, outbox }: AuthSetup): BetterAuthOptions['emailAndPassword'] {
  return {
    enabled: true,
    requireEmailVerification: true,
    minPasswordLength: MIN_PASSWORD_LENGTH,
    maxPasswordLength: MAX_PASSWORD_LENGTH,
    revokeSessionsOnPasswordReset: true,
    resetPasswordTokenExpiresIn: HOUR_SECONDS,
    sendResetPassword: ({ user, token }) => outbox.addAlone(resetMail(user.email, token)),
    onExistingUserSignUp: ({ user }) => outbox.addAlone(alreadySignedUpMail(user.email)),
    // The link came by mail, so it proves the address as well as a confirmation does.
    onPasswordReset: async ({ user }) => {
      await database.prisma.user.update({ where: { id: user.id }, data: { emailVerified: true } });
    },
  };
}

type AuthOptions = BetterAuthOptions & { plugins: [ReturnType<typeof twoFactor>] };
export type Auth = ReturnType<typeof betterAuth<AuthOptions>>;

/** The library's own HTTP handler is not mounted. The API's documented routes call it, and limit tries. */
export function createAuth(setup: AuthSetup): Auth {
  const { database, outbox, secret, webUrl } = setup;
  return betterAuth<AuthOptions>({
    appName: 'Rulehold',
    baseURL: webUrl,
    secret,
    database: prismaAdapter(database.prisma, { provider: 'postgresql' }),
    emailAndPassword: passwordOptions(setup),
    emailVerification: {
      expiresIn: DAY_SECONDS,
      autoSignInAfterVerification: true,
      sendVerificationEmail: ({ user, token }) => outbox.addAlone(verificationMail(user.email, token)),
    },
    session: { expiresIn: SESSION_DAYS * DAY_SECONDS, disableSessionRefresh: true },
    verification: { storeIdentifier: 'hashed' },
    plugins: [twoFactor()],
    advanced: {
      cookiePrefix: 'rulehold',
      useSecureCookies: webUrl.startsWith('https:'),
      database: { generateId: ({ model }) => newId(ID_PREFIXES[model] ?? 'auth') },
    },
    telemetry: { enabled: false },
    logger: { level: 'error', log: (_level, message) => log.error(`Sign-in: ${message}`) },
  });
}

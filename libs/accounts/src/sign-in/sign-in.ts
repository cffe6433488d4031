import { Refusal } from '@rulehold/contracts/refusal';
import type { SignUp } from '@rulehold/contracts/sign-in';
import type { Database } from '@rulehold/db';
import { z } from 'zod';
import type { SignInLimits } from './sign-in-limits.ts';
import type { Authenticator, Browser } from './authenticator.ts';
import { inOurWords, libraryCode, staleLink } from './library-refusals.ts';

const UNCONFIRMED = 'EMAIL_NOT_VERIFIED';

/** Only to learn whose password to check. The library checks the signature before anything is changed. */
function addressIn(token: string): string {
  try {
    const claims: unknown = JSON.parse(Buffer.from(token.split('.')[1] ?? '', 'base64url').toString());
    return z.object({ email: z.email() }).parse(claims).email;
  } catch {
    throw staleLink();
  }
}

/** What a visitor can do. No answer tells whether an address has an account. */
export class SignIn {
  readonly #database: Database;
  readonly #auth: Authenticator;
  readonly #limits: SignInLimits;

  constructor(database: Database, auth: Authenticator, limits: SignInLimits) {
    this.#database = database;
    this.#auth = auth;
    this.#limits = limits;
  }

  async signUp(browser: Browser, body: SignUp): Promise<void> {
    await this.#limits.mail(browser, body.email);
    // An unconfirmed account holds nothing, and must not keep the address's owner out.
    await this.#database.prisma.user.deleteMany({
      where: { email: body.email.toLowerCase(), emailVerified: false },
    });
    await this.#auth.call(browser, (api, request) => api.signUpEmail({ ...request, body }));
  }

  async verify(browser: Browser, token: string, password: string): Promise<void> {
    const email = addressIn(token);
    await this.#limits.guess(browser, email);
    if ((await this.#withPassword(browser, email, password)) === 'needs-code') {
      throw new Refusal('SIGN_IN_REFUSED', 'This address is confirmed already. Sign in instead.');
    }
    await this.#auth.call({ ...browser, cookie: undefined }, (api, request) =>
      api.verifyEmail({ ...request, query: { token } }),
    );
  }

  async signIn(browser: Browser, email: string, password: string): Promise<{ needs_code: boolean }> {
    await this.#limits.guess(browser, email);
    const outcome = await this.#withPassword(browser, email, password);
    if (outcome !== 'unconfirmed') return { needs_code: outcome === 'needs-code' };
    await this.#limits.mail(browser, email);
    await (await this.#auth.api()).sendVerificationEmail({ body: { email } });
    throw new Refusal('SIGN_IN_REFUSED', 'Confirm your address first. We have sent you a new link.');
  }

  async sendCode(browser: Browser, code: string): Promise<void> {
    await this.#limits.count(browser);
    const body = { code: code.replaceAll(/\s/g, '') };
    await this.#auth.call<unknown>(browser, (api, request) =>
      /^\d{6}$/.test(body.code)
        ? api.verifyTOTP({ ...request, body })
        : api.verifyBackupCode({ ...request, body }),
    );
  }

  async requestReset(browser: Browser, email: string): Promise<void> {
    await this.#limits.mail(browser, email);
    await this.#auth.call(browser, (api, request) =>
      api.requestPasswordReset({ ...request, body: { email } }),
    );
  }

  async reset(browser: Browser, token: string, newPassword: string): Promise<void> {
    await this.#limits.count(browser);
    await this.#auth.call(browser, (api, request) =>
      api.resetPassword({ ...request, body: { token, newPassword } }),
    );
  }

  #withPassword(
    browser: Browser,
    email: string,
    password: string,
  ): Promise<'signed-in' | 'needs-code' | 'unconfirmed'> {
    return this.#auth.call(browser, async (api, request) => {
      try {
        const { headers, response } = await api.signInEmail({ ...request, body: { email, password } });
        return { headers, response: 'twoFactorRedirect' in response ? 'needs-code' : 'signed-in' };
      } catch (error) {
        if (libraryCode(error) === UNCONFIRMED) return { headers: new Headers(), response: 'unconfirmed' };
        throw inOurWords(error);
      }
    });
  }
}

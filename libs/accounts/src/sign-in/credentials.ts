import type { UserCaller } from '@rulehold/contracts/access';
import type { TwoFactorSetup } from '@rulehold/contracts/sign-in';
import type { SignInLimits } from './sign-in-limits.ts';
import type { Authenticator, Browser } from './authenticator.ts';
import type { Sessions } from './sessions.ts';

/** A signed-in person's password and second factor. */
export class Credentials {
  readonly #auth: Authenticator;
  readonly #limits: SignInLimits;
  readonly #sessions: Sessions;

  constructor(auth: Authenticator, limits: SignInLimits, sessions: Sessions) {
    this.#auth = auth;
    this.#limits = limits;
    this.#sessions = sessions;
  }

  async changePassword(
    browser: Browser,
    user: UserCaller,
    currentPassword: string,
    newPassword: string,
  ): Promise<void> {
    await this.#limits.guess(browser, user.email);
    const body = { currentPassword, newPassword, revokeOtherSessions: true };
    await this.#auth.call(browser, (api, request) => api.changePassword({ ...request, body }));
  }

  async startTwoFactor(browser: Browser, user: UserCaller, password: string): Promise<TwoFactorSetup> {
    await this.#limits.guess(browser, user.email);
    const setup = await this.#auth.call(browser, (api, request) =>
      api.enableTwoFactor({ ...request, body: { password, method: 'totp' } }),
    );
    if (!('totpURI' in setup))
      throw new Error('The sign-in library gave no secret for an authenticator app.');
    return { totp_uri: setup.totpURI, backup_codes: setup.backupCodes };
  }

  async confirmTwoFactor(browser: Browser, user: UserCaller, code: string): Promise<void> {
    await this.#limits.guess(browser, user.email);
    // A session that began with the password alone must not gain what the second factor guards.
    const others = (await this.#sessions.list(user.userId, browser.cookie, null)).filter(
      ({ current }) => !current,
    );
    await this.#auth.call(browser, (api, request) =>
      api.verifyTOTP({ ...request, body: { code: code.replaceAll(/\s/g, '') } }),
    );
    await this.#sessions.endAll(
      user.userId,
      others.map(({ id }) => id),
    );
  }

  async stopTwoFactor(browser: Browser, user: UserCaller, password: string): Promise<void> {
    await this.#limits.guess(browser, user.email);
    await this.#auth.call(browser, (api, request) =>
      api.disableTwoFactor({ ...request, body: { password } }),
    );
  }
}

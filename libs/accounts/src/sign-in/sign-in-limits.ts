import { HOUR_SECONDS } from '@rulehold/contracts/durations';
import type { RateLimit, RateLimiter } from '@rulehold/queue';
import { sha256 } from '@rulehold/sealing';
import { wholeNumber, type Settings } from '@rulehold/settings';
import { z } from 'zod';
import type { Browser } from './authenticator.ts';

const GUESSES = { max: 10, windowSeconds: 5 * 60 };
const MAILS = { max: 5, windowSeconds: HOUR_SECONDS };

/** Bounds guesses at one account and mails to one address, from anywhere, and all tries from one place. */
export class SignInLimits {
  readonly #limiter: RateLimiter;
  readonly #perPlace: number;

  constructor(limiter: RateLimiter, settings: Settings) {
    // On the local stack every test comes from one address.
    const Variables = z.object({
      RULEHOLD_SIGN_INS_PER_MINUTE: wholeNumber(settings.isLocal ? 6000 : 60, 1),
    });
    this.#limiter = limiter;
    this.#perPlace = settings.read(Variables).RULEHOLD_SIGN_INS_PER_MINUTE;
  }

  count({ ip }: Browser, ...more: RateLimit[]): Promise<void> {
    return this.#limiter.take(
      { bucket: `sign-in:${ip}`, max: this.#perPlace, subject: 'One network address' },
      ...more,
    );
  }

  guess(browser: Browser, email: string): Promise<void> {
    return this.count(browser, {
      bucket: `guess:${sha256(email.toLowerCase())}`,
      ...GUESSES,
      subject: 'Signing in to one account',
    });
  }

  mail(browser: Browser, email: string): Promise<void> {
    return this.count(browser, {
      bucket: `mail:${sha256(email.toLowerCase())}`,
      ...MAILS,
      subject: 'Asking for mail to one address',
    });
  }
}

import type { KeyHolder } from '@rulehold/identity';
import type { RateLimit } from '@rulehold/queue';

/** The company's limit, counted in the given bucket, and the key's own if it has one. */
export function rateLimitsOf(holder: KeyHolder, bucket: string, subject: string): RateLimit[] {
  const company = { bucket, max: holder.companyRateLimit, subject };
  return holder.keyRateLimit === null
    ? [company]
    : [company, { bucket: holder.keyId, max: holder.keyRateLimit, subject: 'This key' }];
}

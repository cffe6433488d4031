import { DAY_MS } from '@rulehold/contracts/durations';
import type { Database } from '@rulehold/db';

const UNCONFIRMED_MS = 30 * DAY_MS;

/** Deletes ended sessions and links, and sign-ups that nobody confirmed. */
export async function forgetExpiredSignIns({ prisma }: Database): Promise<void> {
  const expired = { where: { expiresAt: { lt: new Date() } } };
  await prisma.session.deleteMany(expired);
  await prisma.verification.deleteMany(expired);
  await prisma.user.deleteMany({
    where: { emailVerified: false, createdAt: { lt: new Date(Date.now() - UNCONFIRMED_MS) } },
  });
}

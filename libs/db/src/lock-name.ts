import type { Transaction } from './database.ts';

/**
 * Transactions that lock the same name take turns, from here to their end. Lock before counting rows against a
 * limit, or requests that come at once would all find room.
 */
export async function lockName(tx: Transaction, name: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtextextended(${name}, 0))`;
}

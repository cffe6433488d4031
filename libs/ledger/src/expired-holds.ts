import type { Database } from '@rulehold/db';

/** Gives back the credits of holds that nobody ended, because their process died. */
export async function releaseExpiredHolds(database: Database): Promise<void> {
  await database.inEachCompany(
    'companies_with_expired_holds()',
    (tx, id) => tx.$executeRaw`SELECT release_expired_holds(${id})`,
  );
}

import { DECISION_DAYS } from '@rulehold/contracts/guard';
import type { Database, GuardGrant, GuardRoute, Run, Transaction } from '@rulehold/db';
import { sha256 } from '@rulehold/sealing';
import { type Autonomy, type Breach, newTo } from './autonomy.ts';
import { settingsOf } from './guard-routes.ts';
import { findingsOf, isAt, type Place } from './run-findings.ts';

/** A run's end may be committed a little after its time, so each look goes back this far. */
const OVERLAP_MS = 60_000;
const DELETE_BATCH = 20_000;

function breachesIn(run: Pick<Run, 'id' | 'result'>, isHere: (place: Place) => boolean): Breach[] {
  const { problems, kept_checks: keptChecks } = findingsOf(run);
  return [
    ...keptChecks
      .filter((check) => check.outcome === 'still_happens' && isHere(check))
      .map(({ file }) => ({ cause: sha256(file), words: `A kept check failed again in the run ${run.id}.` })),
    ...problems
      .filter((problem) => problem.status === 'confirmed' && isHere(problem))
      .map(({ cause }) => ({
        cause: sha256(cause),
        words: `A rule that you rely on broke in the check ${run.id}.`,
      })),
  ];
}

export class GuardSweep {
  readonly #database: Database;
  readonly #autonomy: Autonomy;

  constructor(database: Database, autonomy: Autonomy) {
    this.#database = database;
    this.#autonomy = autonomy;
  }

  /** Lowers the autonomy of actions at which a check, since the grant, found a breach. */
  reviewGrants(): Promise<void> {
    const reviewAll = async (tx: Transaction, companyId: string): Promise<void> => {
      const grants = await tx.guardGrant.findMany({
        where: { companyId },
        include: { route: true },
        orderBy: { routeId: 'asc' },
      });
      for (const grant of grants) await this.#review(tx, grant);
    };
    return this.#database.inEachCompany('companies_with_grants_to_review($1)', reviewAll, [OVERLAP_MS]);
  }

  async deleteOld(): Promise<void> {
    for (let count = DELETE_BATCH; count === DELETE_BATCH;) {
      const sql = 'SELECT delete_old_guard_decisions($1, $2) AS count';
      count =
        (await this.#database.query<{ count: number }>(sql, [DECISION_DAYS, DELETE_BATCH]))[0]?.count ?? 0;
    }
  }

  async #review(tx: Transaction, grant: GuardGrant & { route: GuardRoute }): Promise<void> {
    const { companyId, routeId, grantedAt } = grant;
    const now = new Date();
    const route = settingsOf(grant.route);
    const operation = route.operations.find(({ name }) => name === grant.operation);
    const since = new Date(Math.max(grantedAt.getTime(), grant.reviewedAt.getTime() - OVERLAP_MS));
    const runs = await tx.run.findMany({
      where: { companyId, verdict: 'failed', kind: { in: ['check', 'regression'] }, endedAt: { gt: since } },
      select: { id: true, result: true },
    });
    for (const run of runs) {
      const breaches = operation ? newTo(grant, breachesIn(run, isAt(route, operation))) : [];
      if (breaches.length > 0) await this.#autonomy.lower(tx, grant, breaches);
    }
    await tx.guardGrant.updateMany({
      where: { routeId, operation: grant.operation },
      data: { reviewedAt: now },
    });
  }
}

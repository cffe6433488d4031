import { DAY_MS } from '@rulehold/contracts/durations';
import type { GuardedAction, GuardOutcome } from '@rulehold/contracts/guard';
import { notFound } from '@rulehold/contracts/refusal';
import type { Database, Transaction } from '@rulehold/db';
import { settingsOf } from './guard-routes.ts';
import { showGrant } from './levels.ts';
import { findingsOf, isAt, type Place, type RunFindings } from './run-findings.ts';

const WEEK_MS = 7 * DAY_MS;
const CHECKS_READ = 50;

interface Facts {
  checks: ({ id: string } & RunFindings)[];
  keptChecks: Place[];
  traffic: { operation: string | null; mode: string; outcome: string; _count: number }[];
}

async function readFacts(tx: Transaction, companyId: string, routeId: string): Promise<Facts> {
  const runs = await tx.run.findMany({
    where: { companyId, kind: 'check', endedAt: { not: null } },
    select: { id: true, result: true },
    orderBy: { id: 'desc' },
    take: CHECKS_READ,
  });
  const traffic = await tx.guardDecision.groupBy({
    by: ['operation', 'mode', 'outcome'],
    where: { companyId, routeId, createdAt: { gt: new Date(Date.now() - WEEK_MS) } },
    _count: true,
  });
  const keptChecks = await tx.keptCheck.findMany({
    where: { companyId },
    select: { service: true, action: true },
  });
  return { checks: runs.map((run) => ({ id: run.id, ...findingsOf(run) })), keptChecks, traffic };
}

function evidenceFor(
  { checks, keptChecks, traffic }: Facts,
  operation: string,
  isHere: (place: Place) => boolean,
): GuardedAction['evidence'] {
  const latest = checks.find(({ map }) => map.some(isHere));
  const cells = latest?.map.filter(isHere) ?? [];
  const callsIn = (mode: string): Record<GuardOutcome, number> => {
    const count = (outcome: GuardOutcome): number =>
      traffic.find((row) => row.operation === operation && row.mode === mode && row.outcome === outcome)
        ?._count ?? 0;
    return { allowed: count('allowed'), refused: count('refused'), held: count('held') };
  };
  return {
    faults_tried: cells.filter(({ state }) => state !== 'untried').length,
    faults_held: cells.filter(({ state }) => state === 'held').length,
    open_problems: latest?.problems.filter(isHere).length ?? 0,
    run_id: latest?.id ?? null,
    kept_checks: keptChecks.filter(isHere).length,
    calls: callsIn('enforce'),
    shadow_calls: callsIn('shadow'),
  };
}

/** What an admin looks at before granting an action more autonomy. */
export class Evidence {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  actionsOf(companyId: string, id: string): Promise<GuardedAction[]> {
    return this.#database.inCompany(companyId, async (tx) => {
      const row = await tx.guardRoute.findFirst({ where: { companyId, id }, include: { grants: true } });
      if (!row) throw notFound('Guard route', id);
      const route = settingsOf(row);
      const facts = await readFacts(tx, companyId, id);
      return route.operations.map((operation) => {
        const grant = row.grants.find((one) => one.operation === operation.name);
        return {
          route_id: id,
          tool: route.tool,
          operation: operation.name,
          mode: route.mode,
          stopped: row.isStopped,
          grant: grant ? showGrant(grant) : null,
          evidence: evidenceFor(facts, operation.name, isAt(route, operation)),
        };
      });
    });
  }
}

import type { KnownCall } from '@rulehold/action-rules';
import { DAY_MS } from '@rulehold/contracts/durations';
import { DECISION_DAYS, type GuardOutcome } from '@rulehold/contracts/guard';
import type { Database, Transaction } from '@rulehold/db';
import { log } from '@rulehold/telemetry';
import { withoutSecrets, type CallAccount } from './guarded-call.ts';
import type { LiveRoute } from './live-routes.ts';
import type { Recollection } from './memory.ts';
import { UPSTREAM_TIMEOUT_MS, type Sent } from './upstream.ts';

const FLUSH_MS = 50;
const MAX_UNWRITTEN = 20_000;
const MAX_LOGGED_CHARACTERS = 16_000;

export interface Ruling {
  id: string;
  route: LiveRoute;
  operation: string | null;
  outcome: GuardOutcome;
  /** In `shadow`, also a call that would have been refused or held. */
  isSent: boolean;
  account: CallAccount;
  at: Date;
  approvalId?: string | undefined;
  /** Set once the decision is stored, ahead of the call. */
  reservation?: { isRetry: boolean; retryMark: string | null; resultSubjects: string[] };
}

interface Claim {
  call: KnownCall;
  recollections: Recollection[];
  retryMark: string | null;
  isRetry: boolean;
}

function accountText(account: CallAccount): string {
  const text = JSON.stringify(account);
  if (text.length <= MAX_LOGGED_CHARACTERS) return text;
  const start = JSON.stringify(account.arguments).slice(0, MAX_LOGGED_CHARACTERS / 2);
  return JSON.stringify({ ...account, arguments: `${start.toWellFormed()}…` });
}

/** Stores the decision before the call is sent, so that other processes count it and a crash cannot lose it. */
export async function reserve(
  tx: Transaction,
  ruling: Ruling,
  { call, recollections, retryMark, isRetry }: Claim,
): Promise<Ruling> {
  const { id, route, operation, outcome, account, at } = ruling;
  const filed = recollections.filter(({ filedUnder }) => filedUnder);
  const subjectsOf = (uses: Recollection[]): string[] => [
    ...new Set(uses.flatMap(({ filedUnder }) => filedUnder ?? [])),
  ];
  const keptMs = Math.max(DECISION_DAYS * DAY_MS, ...filed.map(({ windowSeconds }) => windowSeconds * 1000));
  const isClaim = !isRetry && filed.some(({ reads }) => reads === 'claims');
  const { companyId } = route;
  await tx.guardDecision.createMany({
    data: {
      companyId,
      id,
      routeId: route.id,
      operation,
      mode: route.settings.mode,
      outcome,
      account: accountText(account),
      acted: isRetry ? 'before' : 'unknown',
      knownBy: isClaim ? new Date(Date.now() + 2 * UPSTREAM_TIMEOUT_MS) : null,
      createdAt: at,
      keptUntil: new Date(at.getTime() + keptMs),
    },
  });
  const memory = {
    companyId,
    decisionId: id,
    call: JSON.stringify(withoutSecrets(call)),
    retryMark,
    createdAt: at,
  };
  await tx.guardMemory.createMany({ data: subjectsOf(filed).map((subject) => ({ ...memory, subject })) });
  const resultSubjects = subjectsOf(filed.filter(({ reads }) => reads === 'results'));
  return { ...ruling, reservation: { isRetry, retryMark, resultSubjects } };
}

/** Writes how each call ended. */
export class DecisionLog {
  readonly #database: Database;
  #unwritten: object[] = [];
  #writing: Promise<void> = Promise.resolve();

  constructor(database: Database) {
    this.#database = database;
  }

  /** No later decision depends on one with no reservation, so these are written a moment later, many at once. */
  add({ id, route, operation, outcome, account, at }: Ruling, sent?: Sent): void {
    if (this.#unwritten.length >= MAX_UNWRITTEN)
      return log.error({ decision_id: id }, 'A decision was not logged');
    if (this.#unwritten.length === 0) setTimeout(() => void this.#flush(), FLUSH_MS);
    this.#unwritten.push({
      company_id: route.companyId,
      id,
      route_id: route.id,
      operation,
      mode: route.settings.mode,
      outcome,
      account: accountText(account),
      status: sent?.status,
      acted: sent?.acted ?? 'no',
      created_at: at,
    });
  }

  /** If this fails, the reservation stays, as after any unknown outcome. */
  async settle(
    { id, route: { companyId }, reservation }: Ruling,
    { status, acted, result }: Sent,
  ): Promise<void> {
    const { isRetry, retryMark, resultSubjects = [] } = reservation ?? {};
    await this.#database.inCompany(companyId, async (tx) => {
      const ending = acted === 'unknown' ? { knownBy: new Date() } : { knownBy: null };
      await tx.guardDecision.updateMany({ where: { id, knownBy: { not: null } }, data: ending });
      await tx.guardDecision.updateMany({ where: { id }, data: { status, ...(!isRetry && { acted }) } });
      if (result !== undefined) {
        const data = { result: JSON.stringify(result) };
        await tx.guardMemory.updateMany({ where: { decisionId: id, subject: { in: resultSubjects } }, data });
      }
      if (!isRetry || acted !== 'yes') return;
      // The retry's success says what became of the first try.
      const first = { knownBy: { not: null }, memories: { some: { retryMark: retryMark ?? '' } } };
      await tx.guardDecision.updateMany({ where: first, data: { acted, knownBy: null } });
    });
  }

  close(): Promise<void> {
    return this.#flush();
  }

  #flush(): Promise<void> {
    this.#writing = this.#writing.then(async () => {
      const rows = this.#unwritten;
      this.#unwritten = [];
      if (rows.length === 0) return;
      await this.#database
        .query('SELECT log_guard_decisions($1, $2)', [JSON.stringify(rows), DECISION_DAYS])
        .catch((error: unknown) =>
          log.error({ err: error, count: rows.length }, 'Decisions were not logged'),
        );
    });
    return this.#writing;
  }
}

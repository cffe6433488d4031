import type { CompanyCaller } from '@rulehold/contracts/access';
import { DAY_MS } from '@rulehold/contracts/durations';
import { LEVEL_WORDS, type Grant, type NewGrant } from '@rulehold/contracts/guard';
import { notFound, Refusal } from '@rulehold/contracts/refusal';
import type { Database, GuardGrant, Transaction } from '@rulehold/db';
import { adminAddresses, type AuditLog, isMember } from '@rulehold/identity';
import type { Outbox } from '@rulehold/mail';
import { reviseRoute, settingsOf } from './guard-routes.ts';
import type { GuardedCall } from './guarded-call.ts';
import { levelBelow, levelInForce, showGrant } from './levels.ts';
import type { LiveRoute } from './live-routes.ts';
import type { Finding } from './rule-runner.ts';

const GUARD = { kind: 'system', id: 'guard', name: 'Guard' } as const;

export interface Breach {
  /** One cause lowers a grant once, however often an agent retries or CI runs. */
  cause: string;
  words: string;
}

export function newTo(grant: GuardGrant, breaches: Breach[]): Breach[] {
  return breaches.filter(({ cause }) => !grant.causes.includes(cause));
}

/** Only a person raises an action's level. A breach lowers it. */
export class Autonomy {
  readonly #database: Database;
  readonly #outbox: Outbox;
  readonly #audit: AuditLog;

  constructor(database: Database, outbox: Outbox, audit: AuditLog) {
    this.#database = database;
    this.#outbox = outbox;
    this.#audit = audit;
  }

  grant(
    { companyId, actor }: CompanyCaller,
    routeId: string,
    operation: string,
    request: NewGrant,
  ): Promise<Grant> {
    return this.#database.inCompany(companyId, async (tx) => {
      const { operations } = settingsOf(await reviseRoute(tx, companyId, routeId));
      if (!operations.some(({ name }) => name === operation)) throw notFound('operation', operation);
      const ownerEmail = request.owner_email.toLowerCase();
      if (!(await isMember(tx, companyId, ownerEmail))) {
        throw new Refusal('INVALID_REQUEST', 'owner_email: the owner must be a member of the company.');
      }
      const now = new Date();
      const values = {
        level: request.level,
        grantedLevel: request.level,
        field: request.field ?? null,
        above: request.above ?? null,
        ownerEmail,
        causes: [],
        loweredBecause: null,
        grantedAt: now,
        reviewedAt: now,
        expiresAt: new Date(now.getTime() + request.days * DAY_MS),
      };
      const key = { companyId, routeId, operation };
      const row = await tx.guardGrant.upsert({
        where: { companyId_routeId_operation: key },
        create: { ...key, ...values },
        update: values,
      });
      const details = { operation, ...request };
      await this.#audit.record(tx, {
        companyId,
        actor,
        action: 'guard.autonomy_granted',
        targetId: routeId,
        details,
      });
      return showGrant(row);
    });
  }

  remove({ companyId, actor }: CompanyCaller, routeId: string, operation: string): Promise<void> {
    return this.#database.inCompany(companyId, async (tx) => {
      await reviseRoute(tx, companyId, routeId);
      const { count } = await tx.guardGrant.deleteMany({ where: { routeId, operation } });
      if (count === 0) throw notFound('grant for', operation);
      await this.#audit.record(tx, {
        companyId,
        actor,
        action: 'guard.grant_removed',
        targetId: routeId,
        details: { operation },
      });
    });
  }

  async noteBreaches(route: LiveRoute, call: GuardedCall, findings: Finding[]): Promise<void> {
    const grant = route.grants.find(({ operation }) => operation === call.operation?.name);
    const breaches = findings.flatMap(({ result, wantsApproval, rule_id: cause, rule }) =>
      result === 'broke' && !wantsApproval && cause
        ? [{ cause, words: `A live call broke the rule "${rule}".` }]
        : [],
    );
    if (!grant || newTo(grant, breaches).length === 0) return;
    await this.#database.inCompany(route.companyId, (tx) => this.lower(tx, grant, breaches));
  }

  /** By one level, for what one call or run showed, unless the grant has met all of it before. */
  async lower(
    tx: Transaction,
    { companyId, routeId, operation, grantedAt }: GuardGrant,
    breaches: Breach[],
  ): Promise<void> {
    const { tool } = settingsOf(await reviseRoute(tx, companyId, routeId));
    const where = { routeId, operation, grantedAt };
    const grant = await tx.guardGrant.findFirst({ where });
    const fresh = grant ? newTo(grant, breaches) : [];
    if (!grant || !fresh[0]) return;
    const { words } = fresh[0];
    const [from, to] = [levelInForce(grant), levelBelow(grant)];
    await tx.guardGrant.updateMany({
      where,
      data: { level: to, causes: { push: fresh.map(({ cause }) => cause) }, loweredBecause: words },
    });
    if (from === to) return;
    const details = { operation, from, to, why: words };
    await this.#audit.record(tx, {
      companyId,
      actor: GUARD,
      action: 'guard.autonomy_lowered',
      targetId: routeId,
      details,
    });
    const mail = {
      subject: `Less autonomy for ${tool}: ${operation}`,
      paragraphs: [
        words,
        `The action went from "${LEVEL_WORDS[from]}" to "${LEVEL_WORDS[to]}". Only an admin can raise it again.`,
      ],
      link: { label: 'See the evidence', url: `/guard?company=${companyId}` },
    };
    const { ownerEmail } = grant;
    const told = (await isMember(tx, companyId, ownerEmail))
      ? [ownerEmail]
      : await adminAddresses(tx, companyId);
    for (const to of told) await this.#outbox.add(tx, { to, ...mail });
  }
}

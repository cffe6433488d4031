import type { CompanyCaller } from '@rulehold/contracts/access';
import { MINUTE_MS } from '@rulehold/contracts/durations';
import { MAX_PENDING_APPROVALS, type Approval, type ApprovalState } from '@rulehold/contracts/guard';
import type { ApprovalQuery } from '@rulehold/contracts/guard-routes';
import type { Page } from '@rulehold/contracts/paging';
import { notFound, Refusal } from '@rulehold/contracts/refusal';
import {
  after,
  type Database,
  type GuardApproval,
  lockName,
  newestFirst,
  newId,
  paged,
  type Transaction,
} from '@rulehold/db';
import { adminAddresses, type AuditLog, isMember } from '@rulehold/identity';
import type { Outbox } from '@rulehold/mail';
import { refused, type Conclusion } from './conclusion.ts';
import type { Ruling } from './decision-log.ts';
import { settingsOf } from './guard-routes.ts';
import type { CallAccount } from './guarded-call.ts';

const WAIT_MINUTES = 24 * 60;

function inMinutes(minutes: number): Date {
  return new Date(Date.now() + minutes * MINUTE_MS);
}

function showApproval(row: GuardApproval): Approval {
  const { findings: _, ...account } = JSON.parse(row.account) as CallAccount;
  const hasLapsed = ['pending', 'approved'].includes(row.state) && row.expiresAt <= new Date();
  return {
    id: row.id,
    route_id: row.routeId,
    operation: row.operation,
    ...account,
    state: hasLapsed ? 'expired' : (row.state as ApprovalState),
    decided_by: row.decidedBy,
    created_at: row.createdAt.toISOString(),
    expires_at: row.expiresAt.toISOString(),
  };
}

export class Approvals {
  readonly #database: Database;
  readonly #outbox: Outbox;
  readonly #audit: AuditLog;

  constructor(database: Database, outbox: Outbox, audit: AuditLog) {
    this.#database = database;
    this.#outbox = outbox;
    this.#audit = audit;
  }

  /** What becomes of a call that needs approval. The caller holds the fingerprint's lock, so an approval is used once. */
  async consult(
    tx: Transaction,
    ruling: Ruling,
    fingerprint: string,
  ): Promise<{ conclusion: Conclusion; approvalId?: string }> {
    const live = { routeId: ruling.route.id, expiresAt: { gt: new Date() } };
    const known = await tx.guardApproval.findFirst({
      where: { ...live, fingerprint, state: { not: 'used' } },
    });
    const held = { outcome: 'held', reason: ruling.account.reason } as const;
    if (!known) {
      await lockName(tx, `approvals ${ruling.route.id}`);
      const waiting = await tx.guardApproval.count({ where: { ...live, state: 'pending' } });
      if (waiting >= MAX_PENDING_APPROVALS)
        return { conclusion: refused(`${waiting} calls already wait for approval on this route.`) };
      return { conclusion: held, approvalId: await this.#ask(tx, ruling, fingerprint) };
    }
    const approvalId = known.id;
    if (known.state === 'pending') return { conclusion: held, approvalId };
    if (known.state === 'denied') return { conclusion: refused('A person denied this call.'), approvalId };
    await tx.guardApproval.updateMany({ where: { id: approvalId }, data: { state: 'used' } });
    return { conclusion: { outcome: 'allowed', reason: `Approved by ${known.decidedBy}.` }, approvalId };
  }

  async list(companyId: string, query: ApprovalQuery): Promise<Page<Approval>> {
    const waiting = query.state && { state: query.state, expiresAt: { gt: new Date() } };
    const rows = await this.#database.inCompany(companyId, (tx) =>
      tx.guardApproval.findMany({ where: { companyId, ...after(query), ...waiting }, ...newestFirst(query) }),
    );
    return paged(rows, query, showApproval);
  }

  async get(companyId: string, id: string): Promise<Approval> {
    const row = await this.#database.inCompany(companyId, (tx) =>
      tx.guardApproval.findFirst({ where: { companyId, id } }),
    );
    if (!row) throw notFound('approval', id);
    return showApproval(row);
  }

  answer({ companyId, actor }: CompanyCaller, id: string, state: 'approved' | 'denied'): Promise<Approval> {
    return this.#database.inCompany(companyId, async (tx) => {
      const asked = await tx.guardApproval.findFirst({ where: { companyId, id }, include: { route: true } });
      if (!asked) throw notFound('approval', id);
      const expiresAt = inMinutes(
        state === 'approved' ? settingsOf(asked.route).approval_minutes : WAIT_MINUTES,
      );
      const [row] = await tx.guardApproval.updateManyAndReturn({
        where: { id, state: 'pending', expiresAt: { gt: new Date() } },
        data: { state, decidedBy: actor.name, expiresAt },
      });
      if (!row) throw new Refusal('CONFLICT', 'This call no longer waits: it was answered, or it expired.');
      await this.#audit.record(tx, { companyId, actor, action: `guard.call_${state}`, targetId: id });
      return showApproval(row);
    });
  }

  async #ask(tx: Transaction, { route, operation, account }: Ruling, fingerprint: string): Promise<string> {
    const { companyId } = route;
    const id = newId('appr');
    // The whole call is kept: a person must not approve what they cannot see.
    await tx.guardApproval.createMany({
      data: {
        companyId,
        id,
        routeId: route.id,
        operation,
        fingerprint,
        account: JSON.stringify(account),
        expiresAt: inMinutes(WAIT_MINUTES),
      },
    });
    const told = new Set(await adminAddresses(tx, companyId));
    const owner = route.grants.find((grant) => grant.operation === operation)?.ownerEmail;
    if (owner && (await isMember(tx, companyId, owner))) told.add(owner);
    const name = `${account.tool}: ${operation ?? 'an unlisted call'}`;
    for (const to of told) {
      await this.#outbox.add(tx, {
        to,
        subject: `A call waits for approval (${name})`,
        paragraphs: [
          `Guard is holding an agent's call (${name}). It is sent only if a person approves it within 24 hours.`,
        ],
        link: { label: 'See the call', url: `/approvals?open=${id}&company=${companyId}` },
      });
    }
    return id;
  }
}

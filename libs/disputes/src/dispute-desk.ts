import type { Actor } from '@rulehold/contracts/access';
import type {
  Dispute,
  DisputeAnswer,
  DisputeDetail,
  DisputeQuery,
  StaffDispute,
} from '@rulehold/contracts/disputes';
import type { Page } from '@rulehold/contracts/paging';
import { notFound, Refusal } from '@rulehold/contracts/refusal';
import {
  after,
  type Database,
  type Dispute as DisputeRow,
  lockName,
  paged,
  type Transaction,
} from '@rulehold/db';
import { type AuditLog, isMember } from '@rulehold/identity';
import type { FindingsCache } from '@rulehold/judge';
import type { Ledger } from '@rulehold/ledger';
import type { Mail, Outbox } from '@rulehold/mail';
import type { Disputes } from './disputes.ts';
import { showDispute } from './show-dispute.ts';

const LIST = `
  SELECT id, company_id AS "companyId", company_name, validation_id AS "validationId", status, note,
    opened_by AS "openedBy", answer, credits_returned AS "creditsReturned", created_at AS "createdAt",
    answered_at AS "answeredAt"
  FROM find_disputes($1, $2, $3, $4)`;

function answerMail({
  id,
  companyId,
  validationId,
  openedBy,
  status,
  answer,
  creditsReturned,
}: DisputeRow): Mail {
  return {
    to: openedBy,
    subject: `Your dispute was ${status}`,
    paragraphs: [
      `Support has answered your dispute of the validation ${validationId}:`,
      answer ?? '',
      ...(creditsReturned > 0 ? [`Credits returned: ${creditsReturned}.`] : []),
    ],
    link: { label: 'See the dispute', url: `/disputes?open=${id}&company=${companyId}` },
  };
}

/** An open dispute can outlive its validation. The ledger then still knows, though it is slower to search. */
async function chargeFor(tx: Transaction, companyId: string, validationId: string): Promise<number> {
  const validation = await tx.validation.findUnique({ where: { id: validationId } });
  if (validation) return validation.creditsCharged;
  const entry = await tx.ledgerEntry.findFirst({ where: { companyId, kind: 'critique', validationId } });
  return entry ? -Number(entry.amount) : 0;
}

/** Support's side of disputes. Each look and act is audited. */
export class DisputeDesk {
  readonly #database: Database;
  readonly #disputes: Disputes;
  readonly #ledger: Ledger;
  readonly #findings: FindingsCache;
  readonly #outbox: Outbox;
  readonly #audit: AuditLog;

  constructor(
    database: Database,
    disputes: Disputes,
    ledger: Ledger,
    findings: FindingsCache,
    outbox: Outbox,
    audit: AuditLog,
  ) {
    this.#database = database;
    this.#disputes = disputes;
    this.#ledger = ledger;
    this.#findings = findings;
    this.#outbox = outbox;
    this.#audit = audit;
  }

  async list(actor: Actor, query: DisputeQuery): Promise<Page<StaffDispute>> {
    await this.#audit.recordAtDesk(this.#database.prisma, { actor, action: 'staff.disputes_listed' });
    const values = [
      query.status ?? null,
      query.validation_id ?? null,
      after(query).id?.lt ?? null,
      query.limit + 1,
    ];
    const rows = await this.#database.query<DisputeRow & { company_name: string }>(LIST, values);
    return paged(rows, query, (row) => ({ ...showDispute(row), company_name: row.company_name }));
  }

  async lookUp(actor: Actor, id: string): Promise<DisputeDetail> {
    const companyId = await this.#companyOf('dispute', id);
    await this.#database.inCompany(companyId, (tx) =>
      this.#audit.record(tx, { companyId, actor, action: 'staff.dispute_viewed', targetId: id }),
    );
    return this.#disputes.get(companyId, id);
  }

  async answer(actor: Actor, id: string, { status, answer }: DisputeAnswer): Promise<Dispute> {
    const companyId = await this.#companyOf('dispute', id);
    const { evidence, validation_id: validationId } = await this.#disputes.get(companyId, id);
    return this.#database.inCompany(companyId, async (tx) => {
      const { count } = await tx.dispute.updateMany({
        where: { id, status: 'open' },
        data: { status, answer, answeredAt: new Date() },
      });
      if (count === 0)
        throw new Refusal('CONFLICT', 'This dispute has been answered already. Read it again to see how.');
      const isUpheld = status === 'upheld';
      // Inside the transaction: if the verdict cannot be dropped, the dispute stays open for another try.
      if (isUpheld && evidence) await this.#findings.forget(companyId, evidence.output);
      const creditsReturned = isUpheld
        ? await this.#refund(tx, companyId, validationId, 'Dispute upheld')
        : 0;
      const row = await tx.dispute.update({ where: { id }, data: { creditsReturned } });
      const details = { credits_returned: creditsReturned };
      await this.#audit.record(tx, {
        companyId,
        actor,
        action: `staff.dispute_${status}`,
        targetId: id,
        details,
      });
      if (await isMember(tx, companyId, row.openedBy)) await this.#outbox.add(tx, answerMail(row));
      return showDispute(row);
    });
  }

  async returnCredit(
    actor: Actor,
    validationId: string,
    reason: string,
  ): Promise<{ credits_returned: number }> {
    const companyId = await this.#companyOf('validation', validationId);
    return this.#database.inCompany(companyId, async (tx) => {
      const returned = { credits_returned: await this.#refund(tx, companyId, validationId, reason) };
      await this.#audit.record(tx, {
        companyId,
        actor,
        action: 'staff.credit_returned',
        targetId: validationId,
        details: { ...returned, reason },
      });
      return returned;
    });
  }

  /** What this call returned: nothing if the validation was free or had been refunded. */
  async #refund(tx: Transaction, companyId: string, validationId: string, reason: string): Promise<number> {
    const amount = await chargeFor(tx, companyId, validationId);
    const reference = `refund:${validationId}`;
    // The ledger would post a reference only once anyway. The lock makes the amount reported true as well.
    await lockName(tx, reference);
    if (amount === 0 || (await tx.ledgerEntry.count({ where: { companyId, reference } })) > 0) return 0;
    await this.#ledger.post(tx, { companyId, kind: 'refund', amount, reference, reason, validationId });
    return amount;
  }

  async #companyOf(noun: 'dispute' | 'validation', id: string): Promise<string> {
    const [owner] = await this.#database.query<{ id: string | null }>(`SELECT company_of_${noun}($1) AS id`, [
      id,
    ]);
    if (!owner?.id) throw notFound(noun, id);
    return owner.id;
  }
}

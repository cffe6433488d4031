import type { CompanyCaller } from '@rulehold/contracts/access';
import {
  MAX_OPEN_DISPUTES,
  type Dispute,
  type DisputeDetail,
  type DisputeQuery,
  type NewDispute,
} from '@rulehold/contracts/disputes';
import type { Page } from '@rulehold/contracts/paging';
import { notFound, Refusal } from '@rulehold/contracts/refusal';
import { after, type Database, lockName, newestFirst, newId, paged, Prisma } from '@rulehold/db';
import type { AuditLog } from '@rulehold/identity';
import type { Sealer } from '@rulehold/sealing';
import { evidenceFor, openEvidence, sealEvidence } from './evidence.ts';
import { showDispute } from './show-dispute.ts';

/** A company's side of its disputes. */
export class Disputes {
  readonly #database: Database;
  readonly #sealer: Sealer;
  readonly #audit: AuditLog;

  constructor(database: Database, sealer: Sealer, audit: AuditLog) {
    this.#database = database;
    this.#sealer = sealer;
    this.#audit = audit;
  }

  open(
    { companyId, actor }: CompanyCaller,
    { validation_id: validationId, note, output }: NewDispute,
  ): Promise<Dispute> {
    return this.#database.inCompany(companyId, async (tx) => {
      const validation = await tx.validation.findUnique({ where: { id: validationId } });
      if (!validation) throw notFound('validation', validationId);
      await lockName(tx, `disputes ${companyId}`);
      if ((await tx.dispute.count({ where: { companyId, status: 'open' } })) >= MAX_OPEN_DISPUTES) {
        throw new Refusal(
          'CONFLICT',
          `A company may have ${MAX_OPEN_DISPUTES} open disputes. Wait for support to answer some.`,
        );
      }
      const id = newId('dsp');
      const sealedEvidence = sealEvidence(
        this.#sealer,
        { companyId, id },
        evidenceFor(this.#sealer, validation, output),
      );
      const [dispute] = await tx.dispute.createManyAndReturn({
        data: { id, companyId, validationId, note, openedBy: actor.name, sealedEvidence },
        skipDuplicates: true,
      });
      if (!dispute)
        throw new Refusal('CONFLICT', 'This validation has been disputed already. See it under Disputes.');
      await this.#audit.record(tx, { companyId, actor, action: 'dispute.opened', targetId: id });
      return showDispute(dispute);
    });
  }

  async list(companyId: string, query: DisputeQuery): Promise<Page<Dispute>> {
    const where = {
      companyId,
      status: query.status ?? Prisma.skip,
      validationId: query.validation_id ?? Prisma.skip,
      ...after(query),
    };
    const rows = await this.#database.inCompany(companyId, (tx) =>
      tx.dispute.findMany({ where, omit: { sealedEvidence: true }, ...newestFirst(query) }),
    );
    return paged(rows, query, showDispute);
  }

  async get(companyId: string, id: string): Promise<DisputeDetail> {
    const row = await this.#database.inCompany(companyId, (tx) => tx.dispute.findUnique({ where: { id } }));
    if (!row) throw notFound('dispute', id);
    return { ...showDispute(row), evidence: openEvidence(this.#sealer, row) };
  }
}

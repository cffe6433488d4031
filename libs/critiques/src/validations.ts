import { DAY_MS } from '@rulehold/contracts/durations';
import type { Page } from '@rulehold/contracts/paging';
import { notFound } from '@rulehold/contracts/refusal';
import type { Validation, ValidationDetail, ValidationQuery } from '@rulehold/contracts/validations';
import { type Database, paged, type Transaction, type Validation as ValidationRow } from '@rulehold/db';
import type { Plans } from '@rulehold/rulebook';
import type { Sealer } from '@rulehold/sealing';
import { findValidations } from './find-validations.ts';
import { showValidation } from './show-validation.ts';
import { TextSeals } from './text-seals.ts';

const DELETED_AT_A_TIME = 5000;

/** A company's own view of its validations. */
export class Validations {
  readonly #database: Database;
  readonly #plans: Plans;
  readonly #sealer: Sealer;

  constructor(database: Database, plans: Plans, sealer: Sealer) {
    this.#database = database;
    this.#plans = plans;
    this.#sealer = sealer;
  }

  async list(companyId: string, query: ValidationQuery): Promise<Page<Validation>> {
    const rows = await this.#database.inCompany(companyId, async (tx) =>
      tx.validation.findMany({
        where: { id: { in: await findValidations(tx, companyId, query) } },
        omit: { sealedPassages: true },
        orderBy: { createdAt: 'desc' },
      }),
    );
    const validations: Validation[] = [];
    for (const row of rows)
      validations.push(showValidation(row, await this.#plans.of(companyId, row.versionId)));
    return paged(validations, query, (validation) => validation);
  }

  async get(companyId: string, id: string): Promise<ValidationDetail> {
    const { row, kept } = await this.#database.inCompany(companyId, async (tx) => {
      const found = await tx.validation.findUnique({ where: { id } });
      if (!found) throw notFound('validation', id);
      return { row: found, kept: await this.#kept(tx, found) };
    });
    return { ...showValidation(row, await this.#plans.of(companyId, row.versionId)), kept };
  }

  /** For all companies. */
  async deleteOldKeptOutputs(): Promise<void> {
    for (;;) {
      const [row] = await this.#database.query<{ count: number }>(
        'SELECT delete_old_kept_outputs($1)::int AS count',
        [DELETED_AT_A_TIME],
      );
      if (row?.count !== DELETED_AT_A_TIME) return;
    }
  }

  async #kept(
    tx: Transaction,
    { id, companyId, sealedPassages }: ValidationRow,
  ): Promise<ValidationDetail['kept']> {
    const kept = await tx.keptOutput.findUnique({ where: { validationId: id }, include: { company: true } });
    if (!kept) return null;
    const until = new Date(kept.createdAt.getTime() + kept.company.keepOutputsDays * DAY_MS);
    const seals = new TextSeals(this.#sealer, companyId);
    const text = until > new Date() ? seals.openKept(kept.sealedText, id) : null;
    return (
      text && {
        ...text,
        passages: seals.openPassages(sealedPassages, text.output),
        until: until.toISOString(),
      }
    );
  }
}

import type { Database, Transaction } from '@rulehold/db';
import type { Outbox } from '@rulehold/mail';
import { alertMail, type BalanceAlert } from './alert-mail.ts';
import { mailCompany } from './mail-company.ts';

/** Turns the alerts that ledger writes leave in Postgres into mail, once each. */
export class CreditAlerts {
  readonly #database: Database;
  readonly #outbox: Outbox;

  constructor(database: Database, outbox: Outbox) {
    this.#database = database;
    this.#outbox = outbox;
  }

  deliver(): Promise<void> {
    return this.#database.inEachCompany('companies_with_credit_alerts()', (tx, id) =>
      this.#deliverTo(tx, id),
    );
  }

  async #deliverTo(tx: Transaction, companyId: string): Promise<void> {
    const alerts = await tx.$queryRaw<BalanceAlert[]>`
      DELETE FROM credit_alerts WHERE company_id = ${companyId}
      RETURNING balance::float8, threshold, crossed_threshold AS "crossedThreshold"`;
    for (const alert of alerts) await mailCompany(this.#outbox, tx, companyId, alertMail(alert));
  }
}

import { type Database, newId, type Transaction } from '@rulehold/db';
import { mailCompany } from '@rulehold/ledger';
import type { Outbox } from '@rulehold/mail';
import { capMail } from './billing-mails.ts';
import type { StripeClient } from './stripe-client.ts';

function startOfMonth(monthsFromNow: number): Date {
  const now = new Date();
  return new Date(Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + monthsFromNow));
}

/** In cents, with the top-up that is under way. */
export async function toppedUpThisMonth(tx: Transaction, companyId: string): Promise<number> {
  const { _sum: sum } = await tx.purchase.aggregate({
    where: {
      companyId,
      source: 'top_up',
      status: { in: ['processing', 'paid'] },
      createdAt: { gte: startOfMonth(0) },
    },
    _sum: { amountCents: true },
  });
  return sum.amountCents ?? 0;
}

/** Stores a top-up for each company that is due one. It is charged afterwards, from what was stored. */
export class TopUps {
  readonly #database: Database;
  readonly #stripe: StripeClient;
  readonly #outbox: Outbox;

  constructor(database: Database, stripe: StripeClient, outbox: Outbox) {
    this.#database = database;
    this.#stripe = stripe;
    this.#outbox = outbox;
  }

  async openDue(): Promise<void> {
    if (this.#stripe.mode === 'off') return;
    await this.#database.inEachCompany('companies_due_top_up()', (tx, id) => this.#open(tx, id));
  }

  async #open(tx: Transaction, companyId: string): Promise<void> {
    await tx.$executeRaw`SELECT FROM top_up_agreements WHERE company_id = ${companyId} FOR UPDATE`;
    // Asked again under the lock, since another worker may have just opened one.
    const [row] = await tx.$queryRaw<{ is_due: boolean }[]>`SELECT is_top_up_due(${companyId}) AS is_due`;
    if (!row?.is_due) return;
    const agreement = await tx.topUpAgreement.findUniqueOrThrow({ where: { companyId } });
    const { credits, amountCents, currency, customerId, cardId } = agreement;
    if ((await toppedUpThisMonth(tx, companyId)) + amountCents > agreement.monthlyCapCents) {
      await tx.topUpAgreement.update({ where: { companyId }, data: { cappedUntil: startOfMonth(1) } });
      return mailCompany(this.#outbox, tx, companyId, capMail(agreement));
    }
    const terms = { credits, amountCents, currency, customerId, cardId };
    await tx.purchase.create({
      data: {
        companyId,
        id: newId('pur'),
        source: 'top_up',
        status: 'processing',
        checkAt: new Date(),
        ...terms,
      },
    });
  }
}

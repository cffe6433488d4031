import type { CompanyCaller } from '@rulehold/contracts/access';
import { consentText, formatMoney, type TopUpAnswer, type TopUpRequest } from '@rulehold/contracts/billing';
import { Refusal } from '@rulehold/contracts/refusal';
import type { Database } from '@rulehold/db';
import type { AuditLog } from '@rulehold/identity';
import type { StripeCustomers } from './stripe-customers.ts';
import type { Packs } from './packs.ts';
import { toppedUpThisMonth } from './top-ups.ts';

/** An admin's consent to automatic top-ups. The audit log keeps every consent after it is replaced. */
export class TopUpAgreements {
  readonly #database: Database;
  readonly #packs: Packs;
  readonly #customers: StripeCustomers;
  readonly #audit: AuditLog;

  constructor(database: Database, packs: Packs, customers: StripeCustomers, audit: AuditLog) {
    this.#database = database;
    this.#packs = packs;
    this.#customers = customers;
    this.#audit = audit;
  }

  read(companyId: string): Promise<TopUpAnswer> {
    return this.#database.inCompany(companyId, async (tx) => {
      const row = await tx.topUpAgreement.findUnique({ where: { companyId } });
      if (!row) return { top_up: null };
      return {
        top_up: {
          pack: {
            id: row.packId,
            credits: row.credits,
            amount_cents: row.amountCents,
            currency: row.currency,
          },
          monthly_cap_cents: row.monthlyCapCents,
          spent_this_month_cents: await toppedUpThisMonth(tx, companyId),
          card: row.cardName,
          consent: { text: row.consentText, by: row.consentBy, at: row.consentAt.toISOString() },
          pause_reason: row.pauseReason,
        },
      };
    });
  }

  async agree({ companyId, actor }: CompanyCaller, request: TopUpRequest): Promise<TopUpAnswer> {
    const pack = this.#packs.get(request.pack);
    if (request.monthly_cap_cents < pack.amount_cents) {
      const price = formatMoney(pack.amount_cents, pack.currency);
      throw new Refusal(
        'INVALID_REQUEST',
        `monthly_cap_cents: it is less than one pack. Allow ${price} or more.`,
      );
    }
    const card = await this.#customers.savedCardOf(companyId);
    if (!card) {
      throw new Refusal(
        'CONFLICT',
        'No card is saved. Save one as you buy a pack, or add one in the portal.',
      );
    }
    const terms = {
      ...card,
      packId: pack.id,
      credits: pack.credits,
      amountCents: pack.amount_cents,
      currency: pack.currency,
      monthlyCapCents: request.monthly_cap_cents,
      consentText: consentText(pack, request.monthly_cap_cents),
      consentBy: actor.name,
      consentAt: new Date(),
      pauseReason: null,
      cappedUntil: null,
    };
    await this.#database.inCompany(companyId, async (tx) => {
      await tx.topUpAgreement.upsert({
        where: { companyId },
        create: { companyId, ...terms },
        update: terms,
      });
      const details = { consent: terms.consentText, card: card.cardName };
      await this.#audit.record(tx, { companyId, actor, action: 'billing.top_up_agreed', details });
    });
    return this.read(companyId);
  }

  stop({ companyId, actor }: CompanyCaller): Promise<void> {
    return this.#database.inCompany(companyId, async (tx) => {
      const { count } = await tx.topUpAgreement.deleteMany({ where: { companyId } });
      if (count > 0) await this.#audit.record(tx, { companyId, actor, action: 'billing.top_up_stopped' });
    });
  }
}

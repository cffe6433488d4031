import type { Database, Purchase, Transaction } from '@rulehold/db';
import { type Ledger, mailCompany } from '@rulehold/ledger';
import type { Outbox } from '@rulehold/mail';
import { clawbackMail, failureMail, pauseMail, receiptMail } from './billing-mails.ts';
import { chargeTopUp } from './charge-top-up.ts';
import { creditsToClawBack, type Payment, readCheckout } from './payment.ts';
import type { PurchaseName } from './purchase-tag.ts';
import type { StripeClient } from './stripe-client.ts';

function reasonOfChange(before: Purchase, after: Purchase): string {
  if (after.clawedBack < before.clawedBack) return 'Money for the purchase came back';
  return after.disputedCents > before.disputedCents ? 'The payment was disputed' : 'The payment was refunded';
}

/**
 * Makes the books agree with Stripe. Events, the return page and the sweep all come here, and nothing they carry
 * is believed: the payment is read again and only the difference is posted. So their order and number do not matter.
 */
export class Bookkeeper {
  readonly #database: Database;
  readonly #stripe: StripeClient;
  readonly #ledger: Ledger;
  readonly #outbox: Outbox;

  constructor(database: Database, stripe: StripeClient, ledger: Ledger, outbox: Outbox) {
    this.#database = database;
    this.#stripe = stripe;
    this.#ledger = ledger;
    this.#outbox = outbox;
  }

  /** Does nothing if there is no such purchase. No lock is held while Stripe is asked. */
  async update({ companyId, id }: PurchaseName): Promise<void> {
    const [purchase] = await this.#database.inCompany(companyId, (tx) =>
      tx.purchase.updateManyAndReturn({
        where: { companyId, id },
        data: { readingsBegun: { increment: 1 } },
      }),
    );
    if (!purchase) return;
    const payment = await this.#read(purchase);
    await this.#database.inCompany(companyId, async (tx) => {
      const [before] = await tx.purchase.updateManyAndReturn({
        where: { companyId, id, readingBooked: { lt: purchase.readingsBegun } },
        data: { readingBooked: purchase.readingsBegun },
      });
      // Only a refund or a dispute undoes a payment, and then it still reads as paid.
      if (before && (before.status !== 'paid' || payment.status === 'paid'))
        await this.#book(tx, before, payment);
    });
  }

  async #read(purchase: Purchase): Promise<Payment> {
    const { companyId, sessionId, cardId } = purchase;
    if (sessionId !== null) return this.#stripe.call((stripe) => readCheckout(stripe, sessionId));
    const agreement = await this.#database.inCompany(companyId, (tx) =>
      tx.topUpAgreement.findUnique({ where: { companyId } }),
    );
    const isAgreed = agreement?.cardId === cardId && agreement.pauseReason === null;
    return this.#stripe.call((stripe) => chargeTopUp(stripe, purchase, isAgreed));
  }

  async #book(tx: Transaction, before: Purchase, payment: Payment): Promise<void> {
    const { companyId, id } = before;
    const { status, refundedCents = 0, disputedCents = 0 } = payment;
    const after = await tx.purchase.update({
      where: { companyId_id: { companyId, id } },
      data: {
        status,
        refundedCents,
        disputedCents,
        clawedBack: creditsToClawBack(before, refundedCents + disputedCents),
        paymentIntentId: payment.paymentIntentId ?? before.paymentIntentId,
        receiptUrl: payment.receiptUrl ?? null,
        failure: status === 'failed' ? (payment.failure ?? before.failure) : null,
        checkAt: status === 'open' || status === 'processing' ? (before.checkAt ?? new Date()) : null,
      },
    });
    await this.#tell(tx, before, after);
    await this.#post(tx, before, after);
  }

  async #tell(tx: Transaction, before: Purchase, after: Purchase): Promise<void> {
    const { companyId } = after;
    const became = after.status === before.status ? undefined : after.status;
    if (became === 'paid') await mailCompany(this.#outbox, tx, companyId, receiptMail(after));
    if (became === 'failed') {
      if (after.source === 'top_up') await this.#pause(tx, companyId, after.failure ?? 'The payment failed.');
      else await mailCompany(this.#outbox, tx, companyId, failureMail(after));
    }
    if (after.clawedBack > before.clawedBack) {
      await mailCompany(
        this.#outbox,
        tx,
        companyId,
        clawbackMail(after, after.clawedBack - before.clawedBack),
      );
      // Else the fall in the balance would charge the card for the money that was just given back.
      await this.#pause(tx, companyId, 'A payment was refunded or disputed.');
    }
  }

  async #pause(tx: Transaction, companyId: string, pauseReason: string): Promise<void> {
    const { count } = await tx.topUpAgreement.updateMany({
      where: { companyId, pauseReason: null },
      data: { pauseReason },
    });
    if (count > 0) await mailCompany(this.#outbox, tx, companyId, pauseMail(pauseReason));
  }

  async #post(tx: Transaction, before: Purchase, after: Purchase): Promise<void> {
    const cause = { companyId: after.companyId, purchaseId: after.id };
    if (after.status === 'paid' && before.status !== 'paid') {
      await this.#ledger.post(tx, {
        ...cause,
        kind: 'purchase',
        amount: after.credits,
        reference: `purchase:${after.id}`,
        ...(after.source === 'top_up' && { reason: 'Automatic top-up' }),
      });
    }
    const change = after.clawedBack - before.clawedBack;
    if (change === 0) return;
    await this.#ledger.post(tx, {
      ...cause,
      kind: change > 0 ? 'clawback' : 'refund',
      amount: Math.abs(change),
      reference: `purchase:${after.id}:${after.readingBooked}`,
      reason: reasonOfChange(before, after),
    });
  }
}

import type { Fields } from '@rulehold/action-rules/arguments';
import type { StartingState } from '@rulehold/contracts/simulation';
import { IdempotencyKeys } from '../idempotency.ts';
import type { HttpRequest, ReceivedCall } from '../messages.ts';
import { receivedCall } from '../received-call.ts';
import { Site } from '../site.ts';
import { endBankDebit, payCheckout } from './checkout.ts';
import { type DisputeStep, possibleSteps, takeDisputeStep } from './disputes.ts';
import { saveCard } from './payment-methods.ts';
import { createRefund } from './refunds.ts';
import { stripe } from './stripe.ts';

export { Declined } from '../simulator.ts';
export { BANK_DEBIT } from './checkout.ts';

const HOST = 'api.stripe.com';

export type PaymentStep = DisputeStep | 'clear_debit' | 'bounce_debit' | 'refund';

/** The Stripe simulator alone, with what payers and banks do outside its API. It invents no records. */
export class StripeAccount {
  readonly #site: Site;
  readonly #keys = new IdempotencyKeys();

  constructor(seed: string, now: () => number, start: StartingState['records'] = []) {
    this.#site = new Site({ service: HOST, seed, now, invents: false, task: '', start });
  }

  /** What another account can start from, given another seed so that its new ids are new. */
  records(): StartingState['records'] {
    return this.#site.records();
  }

  receive(given: Omit<HttpRequest, 'host'>): ReceivedCall {
    const request = { ...given, host: HOST };
    const operation = stripe(this.#site, request);
    return receivedCall({ service: HOST, operation, request, tool: undefined }, this.#keys);
  }

  /** A collection is named by its path after `/v1/`. */
  get(collection: string, id: string): Fields | undefined {
    return this.#site.get(collection, id);
  }

  /** Oldest first. */
  all(collection: string): Fields[] {
    return this.#site.all(collection);
  }

  payCheckout(sessionId: string, method: string): void {
    payCheckout(this.#site, sessionId, method);
  }

  saveCard(customerId: string, testCard: string): void {
    saveCard(this.#site, customerId, testCard);
  }

  possibleSteps(intentId: string): PaymentStep[] {
    const intent = this.get('payment_intents', intentId);
    if (intent?.status === 'processing') return ['clear_debit', 'bounce_debit'];
    const charge = this.all('charges').find((one) => one.payment_intent === intentId);
    if (!charge) return [];
    const steps: PaymentStep[] = possibleSteps(this.#site, intentId);
    return charge.refunded || charge.disputed ? steps : ['refund', ...steps];
  }

  takeStep(intentId: string, step: PaymentStep): void {
    if (step === 'refund') createRefund(this.#site, { payment_intent: intentId });
    else if (step === 'clear_debit' || step === 'bounce_debit')
      endBankDebit(this.#site, intentId, step === 'clear_debit');
    else takeDisputeStep(this.#site, intentId, step);
  }
}

import { HOUR_MS } from '@rulehold/contracts/durations';
import type { Purchase } from '@rulehold/db';
import type { Stripe } from 'stripe';
import { productName } from './billing-mails.ts';
import { type Payment, readIntent } from './payment.ts';
import { TAG_FIELD, tagOf } from './purchase-tag.ts';
import { isStripeError, unlessMissing } from './stripe-client.ts';

/** Far inside the 24 hours for which Stripe remembers an idempotency key. */
const GIVE_UP_MS = HOUR_MS;
const CLOCK_MARGIN_SECONDS = 3600;

/** The payment of an earlier try whose reply was lost. */
async function findIntent(stripe: Stripe, purchase: Purchase): Promise<string | undefined> {
  const since = Math.floor(purchase.createdAt.getTime() / 1000) - CLOCK_MARGIN_SECONDS;
  const intents = stripe.paymentIntents.list({
    customer: purchase.customerId,
    created: { gte: since },
    limit: 100,
  });
  const found = await unlessMissing(intents.autoPagingToArray({ limit: 10_000 }));
  return found?.find(({ metadata }) => metadata[TAG_FIELD] === tagOf(purchase))?.id;
}

/** Stripe has said no, so trying again would change nothing. */
function failureIn(error: unknown): Payment | undefined {
  if (!isStripeError(error)) return undefined;
  if (error.type === 'StripeCardError') {
    return { status: 'failed', paymentIntentId: error.payment_intent?.id, failure: error.message };
  }
  if (error.type !== 'StripeInvalidRequestError') return undefined;
  return { status: 'failed', failure: 'Stripe could not use the saved card. It may have been removed.' };
}

/** Every parameter comes from the stored purchase, so each try is the same request with the same key. */
async function charge(stripe: Stripe, purchase: Purchase, cardId: string): Promise<Payment> {
  let intent: Stripe.PaymentIntent;
  try {
    intent = await stripe.paymentIntents.create(
      {
        amount: purchase.amountCents,
        currency: purchase.currency,
        customer: purchase.customerId,
        payment_method: cardId,
        allowed_payment_method_types: ['card'],
        off_session: true,
        confirm: true,
        description: `${productName(purchase.credits)} (automatic top-up)`,
        metadata: { [TAG_FIELD]: tagOf(purchase) },
      },
      { idempotencyKey: purchase.id },
    );
  } catch (error) {
    const failure = failureIn(error);
    if (failure) return failure;
    throw error;
  }
  return readIntent(stripe, intent.id);
}

/** Reads a top-up's payment, and makes it if there is none yet and the company still agrees. */
export async function chargeTopUp(stripe: Stripe, purchase: Purchase, isAgreed: boolean): Promise<Payment> {
  const intentId = purchase.paymentIntentId ?? (await findIntent(stripe, purchase));
  if (intentId) return readIntent(stripe, intentId);
  if (purchase.status !== 'processing') return { status: purchase.status as Payment['status'] };
  if (!isAgreed || purchase.cardId === null) return { status: 'expired' };
  if (Date.now() - purchase.createdAt.getTime() > GIVE_UP_MS) {
    return { status: 'failed', failure: 'Stripe did not take the payment within an hour.' };
  }
  return charge(stripe, purchase, purchase.cardId);
}

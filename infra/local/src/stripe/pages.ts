import { type Fields, isFields, textOf } from '@rulehold/action-rules/arguments';
import { formatMoney } from '@rulehold/contracts/billing';
import { BANK_DEBIT, type PaymentStep, type StripeAccount } from '@rulehold/simulators/stripe';
import { choices, link, page, paragraph, section } from './layout.ts';

export const GOOD_CARD = 'pm_card_visa';
const LATER_FAILURES = {
  pm_card_chargeCustomerFail: 'A card that declines later top-ups',
  pm_card_authenticationRequired: 'A card whose top-ups need authentication',
};

const STEP_LABELS: Record<PaymentStep, string> = {
  clear_debit: 'The bank pays',
  bounce_debit: 'The bank refuses',
  refund: 'Refund it',
  inquire: 'Open an inquiry',
  close_inquiry: 'Close the inquiry',
  dispute: 'Dispute it',
  withdraw_funds: 'Withdraw the funds',
  win: 'The seller wins',
  lose: 'The seller loses',
  reinstate_funds: 'Reinstate the funds',
};

/** One of the pages that Stripe hosts. The last part of its path is the id of a record in `collection`. */
export interface HostedPage {
  collection: string;
  show(account: StripeAccount, record: Fields): string;
  /** Returns the address to go on to, unless that is the page itself. */
  submit?(account: StripeAccount, record: Fields, choice: string): string | void;
}

function priceOf({ amount_total: total, amount, currency }: Fields): string {
  return formatMoney(Number(total ?? amount), textOf(currency));
}

const checkout: HostedPage = {
  collection: 'checkout/sessions',
  show(_account, session) {
    const back = link('Back to Rulehold', textOf(session.cancel_url));
    if (session.status !== 'open') return page(`This checkout is ${textOf(session.status)}`, [back]);
    const { description = '' } = isFields(session.payment_intent_data) ? session.payment_intent_data : {};
    const others = {
      pm_card_chargeDeclined: 'A card that is declined',
      [BANK_DEBIT]: 'A bank debit, which waits for you in the portal',
      ...LATER_FAILURES,
    };
    return page(textOf(description), [
      choices({ [GOOD_CARD]: `Pay ${priceOf(session)} with a test card` }),
      section('Or try', [choices(others)]),
      back,
    ]);
  },
  submit(account, session, method) {
    account.payCheckout(textOf(session.id), method);
    return textOf(session.success_url);
  },
};

const portal: HostedPage = {
  collection: 'billing_portal/sessions',
  show(account, { customer, return_url: returnUrl }) {
    const ownIn = (collection: string): Fields[] =>
      account.all(collection).filter((record) => record.customer === customer);
    const payments = ownIn('payment_intents').map((intent) =>
      link(`${priceOf(intent)}, ${textOf(intent.status)}`, `/payments/${textOf(intent.id)}`),
    );
    return page('Customer portal', [
      paragraph(`Saved cards: ${ownIn('payment_methods').length}. Top-ups are agreed for the newest.`),
      section('Add a card', [choices({ [GOOD_CARD]: 'A card that works', ...LATER_FAILURES })]),
      section('Payments', payments.length > 0 ? payments.toReversed() : [paragraph('None yet.')]),
      link('Back to Rulehold', textOf(returnUrl)),
    ]);
  },
  submit: (account, { customer }, card) => account.saveCard(textOf(customer), card),
};

const payment: HostedPage = {
  collection: 'payment_intents',
  show(account, intent) {
    const steps = account.possibleSteps(textOf(intent.id)).map((step) => [step, STEP_LABELS[step]] as const);
    return page(`Payment of ${priceOf(intent)}`, [
      paragraph(`${textOf(intent.description)}: ${textOf(intent.status)}`),
      section('Play the seller or the bank', [
        steps.length > 0 ? choices(Object.fromEntries(steps)) : paragraph('Nothing more can happen to it.'),
      ]),
    ]);
  },
  submit: (account, { id }, step) => account.takeStep(textOf(id), step as PaymentStep),
};

const receipt: HostedPage = {
  collection: 'charges',
  show: (_account, charge) =>
    page('Receipt', [
      paragraph(`${textOf(charge.description)}: ${priceOf(charge)} paid`),
      link('Refund or dispute this payment', `/payments/${textOf(charge.payment_intent)}`),
    ]),
};

/** By the path before the id. */
export const HOSTED_PAGES = new Map([
  ['/c/pay', checkout],
  ['/p/session', portal],
  ['/payments', payment],
  ['/receipts', receipt],
]);

import { textOf, type Fields } from '@rulehold/action-rules/arguments';
import { fittingCents, fittingCurrency } from '../fitting.ts';
import type { Site } from '../site.ts';
import { invalid } from './errors.ts';
import { announce } from './events.ts';
import { charges, paymentIntents } from './payments.ts';
import { create, retrieve, type Resource } from './resource.ts';

export const disputes: Resource = {
  object: 'dispute',
  collection: 'disputes',
  prefix: 'du_',
  fitting: (site) => ({
    amount: fittingCents(site.task),
    currency: fittingCurrency(site.task),
    reason: 'general',
    status: 'needs_response',
    balance_transactions: [],
  }),
};

interface Step {
  /** The statuses that it may follow. `none` is a payment with no dispute yet. */
  from: string[];
  to?: string;
  /** Money leaves the account, or comes back. */
  sign?: -1 | 1;
  event: string;
}

/** What a cardholder and the banks can do, each with an event of its own. */
const DISPUTE_STEPS = {
  inquire: { from: ['none'], to: 'warning_needs_response', event: 'updated' },
  close_inquiry: { from: ['warning_needs_response'], to: 'warning_closed', event: 'closed' },
  dispute: { from: ['none', 'warning_needs_response'], to: 'needs_response', event: 'updated' },
  withdraw_funds: { from: ['needs_response'], sign: -1, event: 'funds_withdrawn' },
  win: { from: ['needs_response'], to: 'won', event: 'closed' },
  lose: { from: ['needs_response'], to: 'lost', event: 'closed' },
  reinstate_funds: { from: ['won'], sign: 1, event: 'funds_reinstated' },
} satisfies Record<string, Step>;
export type DisputeStep = keyof typeof DISPUTE_STEPS;

function disputeOf(site: Site, intentId: string): Fields | undefined {
  return site.all(disputes.collection).find((dispute) => dispute.payment_intent === intentId);
}

function movementsOf(dispute: Fields | undefined): Fields[] {
  return (dispute?.balance_transactions ?? []) as Fields[];
}

export function possibleSteps(site: Site, intentId: string): DisputeStep[] {
  if (retrieve(site, paymentIntents, intentId).status !== 'succeeded') return [];
  const dispute = disputeOf(site, intentId);
  const nextSign = [-1, 1][movementsOf(dispute).length];
  return (Object.keys(DISPUTE_STEPS) as DisputeStep[]).filter((name) => {
    const { from, sign }: Step = DISPUTE_STEPS[name];
    return from.includes(textOf(dispute?.status ?? 'none')) && (sign === undefined || sign === nextSign);
  });
}

function openDispute(site: Site, intentId: string): Fields {
  const charge = retrieve(site, charges, retrieve(site, paymentIntents, intentId).latest_charge);
  charge.disputed = true;
  const { id = null, amount = 0, currency = null } = charge;
  const fields = { amount, currency, charge: id, payment_intent: intentId, reason: 'fraudulent' };
  return create(site, disputes, { ...fields, balance_transactions: [] });
}

export function takeDisputeStep(site: Site, intentId: string, name: DisputeStep): void {
  if (!possibleSteps(site, intentId).includes(name))
    throw invalid(`This payment does not allow "${name}" now.`);
  const { to, sign, event }: Step = DISPUTE_STEPS[name];
  const earlier = disputeOf(site, intentId);
  const dispute = earlier ?? openDispute(site, intentId);
  if (to) dispute.status = to;
  if (sign) {
    const movement = { id: site.newId('txn_'), object: 'balance_transaction', type: 'adjustment' };
    movementsOf(dispute).push({ ...movement, amount: sign * Number(dispute.amount) });
  }
  announce(site, `charge.dispute.${earlier ? event : 'created'}`, dispute);
}

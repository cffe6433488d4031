import { Refusal } from '@rulehold/contracts/refusal';
import { count } from '@rulehold/contracts/words';

/** Why the SQL function `hold_credits` made no hold. */
export interface HoldRefused {
  refusal: 'OUT_OF_CREDITS' | 'CREDIT_DEBT' | 'KEY_LIMIT_REACHED';
  /** To the company, or for `KEY_LIMIT_REACHED` to the key. */
  available: number;
}

export function holdRefusal({ refusal, available }: HoldRefused, amount: number): Refusal {
  const needs = `This needs ${count(amount, 'credit')}`;
  const details = {
    OUT_OF_CREDITS: `${needs}, and the company has ${available} available. Add credits, then try again.`,
    CREDIT_DEBT: `The company owes ${count(-available, 'credit')} after a refunded or disputed payment. Add credits to clear the debt.`,
    KEY_LIMIT_REACHED: `${needs}, and this key has ${available} left under its cap. Raise the cap, or wait for its next day or month (UTC).`,
  };
  return new Refusal(refusal, details[refusal]);
}

import { formatMoney } from '@rulehold/contracts/billing';
import { count } from '@rulehold/contracts/words';
import type { Purchase, TopUpAgreement } from '@rulehold/db';
import type { Letter } from '@rulehold/ledger';

export function productName(credits: number): string {
  return count(credits, 'Rulehold credit');
}

function priceOf({ amountCents, currency }: Purchase): string {
  return formatMoney(amountCents, currency);
}

export function receiptMail(purchase: Purchase): Letter {
  const how = purchase.source === 'top_up' ? ' by automatic top-up' : '';
  return (company) => ({
    subject: `Your receipt for ${productName(purchase.credits)}`,
    paragraphs: [`${company} paid ${priceOf(purchase)}${how}. The credits are ready to use.`],
    ...(purchase.receiptUrl && { link: { label: 'See the receipt', url: purchase.receiptUrl } }),
  });
}

export function failureMail(purchase: Purchase): Letter {
  return (company) => ({
    subject: 'Your payment to Rulehold failed',
    paragraphs: [
      `The payment of ${priceOf(purchase)} for ${company} failed, so no credits were added.`,
      purchase.failure ?? 'Stripe gave no reason.',
    ],
  });
}

export function clawbackMail(purchase: Purchase, credits: number): Letter {
  return (company) => ({
    subject: `${productName(credits)} taken back`,
    paragraphs: [
      `A payment of ${priceOf(purchase)} for ${company} was refunded or disputed, in whole or in part.`,
      'Its credits are taken back in the same share. Any that were spent are a debt, and new work is refused until it is paid.',
    ],
  });
}

export function pauseMail(reason: string): Letter {
  return (company) => ({
    subject: 'Your automatic top-up is paused',
    paragraphs: [
      `Rulehold has stopped topping up the credits of ${company}.`,
      reason,
      'Nothing more is charged until an admin resumes it on the credits page.',
    ],
  });
}

export function capMail({ monthlyCapCents, currency }: TopUpAgreement): Letter {
  return (company) => ({
    subject: 'Your automatic top-up has reached its monthly cap',
    paragraphs: [
      `The credits of ${company} are low, and another top-up would pass the cap of ${formatMoney(monthlyCapCents, currency)}.`,
      'Top-ups start again next month (UTC). To go on sooner, raise the cap or buy a pack.',
    ],
  });
}

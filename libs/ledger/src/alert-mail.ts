import { count } from '@rulehold/contracts/words';
import type { Letter } from './mail-company.ts';

/** The balance fell to the threshold or under, or to nothing, or both at once. */
export interface BalanceAlert {
  /** Just after the fall. */
  balance: number;
  threshold: number;
  crossedThreshold: boolean;
}

function subjectOf({ balance, crossedThreshold }: BalanceAlert): string {
  if (!crossedThreshold) return 'Your Rulehold credits have run out';
  return `Your Rulehold credits are low: ${balance > 0 ? balance.toLocaleString('en') : 'none'} left`;
}

export function alertMail(alert: BalanceAlert): Letter {
  const { balance, threshold } = alert;
  const state = balance < 0 ? `owes ${count(-balance, 'credit')}` : `has ${count(balance, 'credit')} left`;
  return (company) => ({
    subject: subjectOf(alert),
    paragraphs:
      balance > 0
        ? [
            `${company} ${state}. Its alert is set at ${count(threshold, 'credit')}.`,
            'When they run out, critiques and runs are refused until you add more.',
          ]
        : [`${company} ${state}.`, 'Critiques and runs are refused until you add credits.'],
  });
}

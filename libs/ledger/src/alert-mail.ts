import type { Mail } from '@rulehold/mail';
import { inCredits } from './hold-refusal.ts';

/** The balance fell to the threshold or under, or to nothing, or both at once. */
export interface BalanceAlert {
  companyId: string;
  /** Just after the fall. */
  balance: number;
  threshold: number;
  crossedThreshold: boolean;
}

function subjectOf({ balance, crossedThreshold }: BalanceAlert): string {
  if (!crossedThreshold) return 'Your Rulehold credits have run out';
  return `Your Rulehold credits are low: ${balance > 0 ? balance.toLocaleString('en') : 'none'} left`;
}

export function alertMail(alert: BalanceAlert, companyName: string): Omit<Mail, 'to'> {
  const { balance, threshold } = alert;
  const state = balance < 0 ? `owes ${inCredits(-balance)}` : `has ${inCredits(balance)} left`;
  const paragraphs =
    balance > 0
      ? [
          `${companyName} ${state}. You asked to be told at ${inCredits(threshold)}.`,
          'When they run out, critiques and runs are refused until you add more.',
        ]
      : [`${companyName} ${state}.`, 'Critiques and runs are refused until you add credits.'];
  const link = { label: 'See your credits', url: `/credits?company=${alert.companyId}` };
  return { subject: subjectOf(alert), paragraphs, link };
}

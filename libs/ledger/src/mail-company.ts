import type { Transaction } from '@rulehold/db';
import { adminAddresses } from '@rulehold/identity';
import type { Mail, Outbox } from '@rulehold/mail';
import { accountOf } from './credit-accounts.ts';

export type Letter = (companyName: string) => Omit<Mail, 'to'>;

/** It names the company, since a person may be in several. */
export function creditsPage(companyId: string, purchaseId?: string): string {
  return `/credits?company=${companyId}${purchaseId ? `&purchase=${purchaseId}` : ''}`;
}

/** Writes to all who are told about a company's credits, once to each address. */
export async function mailCompany(
  outbox: Outbox,
  tx: Transaction,
  companyId: string,
  letter: Letter,
): Promise<void> {
  const { name } = await tx.company.findUniqueOrThrow({ where: { id: companyId } });
  const { alertRecipients } = await accountOf(tx, companyId);
  const recipients = new Set([...(await adminAddresses(tx, companyId)), ...alertRecipients]);
  const link = { label: 'See your credits', url: creditsPage(companyId) };
  for (const to of recipients) await outbox.add(tx, { to, link, ...letter(name) });
}

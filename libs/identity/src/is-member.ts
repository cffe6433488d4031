import type { Transaction } from '@rulehold/db';

/** Whether the person with this address, in lower case, is in the company now. */
export async function isMember(tx: Transaction, companyId: string, email: string): Promise<boolean> {
  return (await tx.member.count({ where: { companyId, user: { email } } })) > 0;
}

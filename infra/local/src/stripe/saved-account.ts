import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import type { StartingState } from '@rulehold/contracts/simulation';
import { StripeAccount } from '@rulehold/simulators/stripe';
import { writeJson } from '../data-folder.ts';

/** The account as it was last saved, or an empty one. */
export function openAccount(file: string): StripeAccount {
  const saved = existsSync(file) ? readFileSync(file, 'utf8') : '[]';
  return new StripeAccount(randomUUID(), Date.now, JSON.parse(saved) as StartingState['records']);
}

/** Events are left out: they have been sent, and would be most of the file. */
export function saveAccount(file: string, account: StripeAccount): void {
  const records = account.records().filter(({ collection }) => collection !== 'events');
  writeJson(file, records);
}

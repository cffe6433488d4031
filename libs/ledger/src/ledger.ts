import type { LedgerEntry } from '@rulehold/contracts/credits';
import { Refusal } from '@rulehold/contracts/refusal';
import { count } from '@rulehold/contracts/words';
import { type LedgerEntry as EntryRow, newId, type Transaction } from '@rulehold/db';
import { type Settings, wholeNumber } from '@rulehold/settings';
import { z } from 'zod';
import { type HoldRefused, holdRefusal } from './hold-refusal.ts';
import { showEntry } from './show-entry.ts';

const MAX_PRICE = 1_000_000;

const Variables = z.object({
  RULEHOLD_CRITIQUE_PRICE: wholeNumber(1, 0, MAX_PRICE),
  RULEHOLD_TRIAL_PRICE: wholeNumber(1, 0, MAX_PRICE),
});

export interface NewHold {
  companyId: string;
  /** Null for a signed-in member. */
  keyId: string | null;
  amount: number;
  ttlMs: number;
}

export interface HoldName {
  companyId: string;
  holdId: string;
}

export interface Charge extends HoldName {
  amount: number;
  kind: 'run' | 'guard';
  /** Names the work, such as `trial:ID`. Each is charged once. */
  reference: string;
  runId?: string;
}

const SIGNS = { grant: 1, purchase: 1, refund: 1, deduction: -1, clawback: -1 } as const;

export interface Posting {
  companyId: string;
  kind: keyof typeof SIGNS;
  /** Positive. The kind gives the sign. */
  amount: number;
  /** Names the cause. Posting it again changes nothing and gives the first entry. */
  reference?: string;
  reason?: string;
  validationId?: string;
  purchaseId?: string;
}

function assertWhole(amount: number, least: number): void {
  if (Number.isSafeInteger(amount) && amount >= least) return;
  throw new RangeError(`An amount of credits must be a whole number from ${least} up, not ${amount}.`);
}

/** Returns the available credits. */
async function lockAccount(tx: Transaction, companyId: string): Promise<number> {
  const [account] = await tx.$queryRaw<{ available: bigint }[]>`
    SELECT balance - held AS available FROM lock_credit_account(${companyId})`;
  return Number(account?.available);
}

function entryFor(tx: Transaction, companyId: string, reference: string): Promise<EntryRow | null> {
  return tx.ledgerEntry.findUnique({ where: { companyId_reference: { companyId, reference } } });
}

/**
 * Moves credits inside the caller's transaction. Each method locks the company's account until that
 * transaction ends, and critiques wait for the lock: call it late, and do nothing slow after it.
 */
export class Ledger {
  readonly prices: { critique: number; trial: number };

  constructor(settings: Settings) {
    const variables = settings.read(Variables);
    this.prices = { critique: variables.RULEHOLD_CRITIQUE_PRICE, trial: variables.RULEHOLD_TRIAL_PRICE };
  }

  /** Returns the hold's id, or refuses with `OUT_OF_CREDITS`, `CREDIT_DEBT` or `KEY_LIMIT_REACHED`. */
  async hold(tx: Transaction, { companyId, keyId, amount, ttlMs }: NewHold): Promise<string> {
    assertWhole(amount, 0);
    const id = newId('hold');
    const holds = JSON.stringify([{ id, key_id: keyId, amount, ttl_ms: Math.ceil(ttlMs) }]);
    const [row] = await tx.$queryRaw<{ refused: HoldRefused | null }[]>`
      SELECT hold_credits(${companyId}, ${holds}::jsonb) -> ${id}::text AS refused`;
    if (row?.refused) throw holdRefusal(row.refused, amount);
    return id;
  }

  /** Spends part of a hold. Returns what this work cost: no more than was held, and nothing if the hold had ended. */
  async settle(
    tx: Transaction,
    { companyId, holdId, amount, kind, reference, runId }: Charge,
  ): Promise<number> {
    assertWhole(amount, 0);
    await lockAccount(tx, companyId);
    const earlier = await entryFor(tx, companyId, reference);
    if (earlier) return -Number(earlier.amount);
    const charges = JSON.stringify([{ hold_id: holdId, amount, kind, reference, run_id: runId }]);
    const [row] = await tx.$queryRaw<{ settled: { charged: number } | null }[]>`
      SELECT settle_credits(${companyId}, ${charges}::jsonb, false) -> ${holdId}::text AS settled`;
    return row?.settled?.charged ?? 0;
  }

  /** Makes a hold last at least this long from now. False if it had ended. */
  async extend(
    tx: Transaction,
    { companyId, holdId, ttlMs }: HoldName & { ttlMs: number },
  ): Promise<boolean> {
    const [row] = await tx.$queryRaw<{ stands: boolean }[]>`
      SELECT extend_hold(${companyId}, ${holdId}, ${Math.ceil(ttlMs)}::bigint) AS stands`;
    return row?.stands === true;
  }

  /** Gives back what is left of a hold. Does nothing if it had ended. */
  async release(tx: Transaction, { companyId, holdId }: HoldName): Promise<void> {
    await tx.$executeRaw`SELECT release_hold(${companyId}, ${holdId})`;
  }

  /** Adds or takes credits without a hold. Only a clawback may take more than is available, which makes a debt. */
  async post(tx: Transaction, posting: Posting): Promise<LedgerEntry> {
    const { companyId, kind, reference } = posting;
    assertWhole(posting.amount, 1);
    const available = await lockAccount(tx, companyId);
    const earlier = reference === undefined ? null : await entryFor(tx, companyId, reference);
    if (earlier) return showEntry(earlier);
    if (kind === 'deduction' && posting.amount > available) {
      throw new Refusal(
        'CONFLICT',
        `amount: the company has ${count(Math.max(available, 0), 'credit')} available. Deduct no more than that.`,
      );
    }
    const amount = posting.amount * SIGNS[kind];
    const account = await tx.creditAccount.update({
      where: { companyId },
      data: { balance: { increment: amount }, entryCount: { increment: 1 } },
    });
    const entry = await tx.ledgerEntry.create({
      data: {
        companyId,
        number: account.entryCount,
        id: newId('led'),
        kind,
        amount,
        balanceAfter: account.balance,
        reference: reference ?? null,
        reason: posting.reason ?? null,
        validationId: posting.validationId ?? null,
        purchaseId: posting.purchaseId ?? null,
      },
    });
    return showEntry(entry);
  }
}

import type { Actor } from '@rulehold/contracts/access';
import type {
  AlertSettings,
  Credits,
  CreditUsage,
  EntryKind,
  LedgerEntry,
  LedgerQuery,
} from '@rulehold/contracts/credits';
import { DAY_MS } from '@rulehold/contracts/durations';
import type { Page } from '@rulehold/contracts/paging';
import { notFound } from '@rulehold/contracts/refusal';
import {
  type CreditAccount,
  type CreditDay,
  type Database,
  numberBefore,
  paged,
  type Transaction,
} from '@rulehold/db';
import type { AuditLog } from '@rulehold/identity';
import { dayOf, firstOfLastDays, lastDays } from './days.ts';
import { showEntry } from './show-entry.ts';

const DAYS_IN_RATE = 7;

export async function accountOf(tx: Transaction, companyId: string): Promise<CreditAccount> {
  const account = await tx.creditAccount.findUnique({ where: { companyId } });
  if (!account) throw notFound('company', companyId);
  return account;
}

function showAccount(account: CreditAccount): Credits {
  return {
    available: Number(account.balance - account.held),
    held: Number(account.held),
    low_balance_threshold: account.lowBalanceThreshold,
    alert_recipients: account.alertRecipients,
  };
}

function total(rows: CreditDay[] = []): number {
  return rows.reduce((sum, row) => sum + Number(row.credits), 0);
}

/** The rate is taken from the first recent day with any use, so that a new company's is not understated. */
function daysLeft(balance: number, spending: CreditDay[]): number | null {
  const recent = spending.filter((row) => row.day >= firstOfLastDays(DAYS_IN_RATE));
  if (!recent[0]) return null;
  const daysOfUse = Math.max(1, (Date.now() - recent[0].day.getTime()) / DAY_MS);
  return Math.max(0, Math.floor(balance / (total(recent) / daysOfUse)));
}

/** Reads a company's books and keeps its alert settings. It moves no credits. */
export class CreditAccounts {
  readonly #database: Database;
  readonly #audit: AuditLog;

  constructor(database: Database, audit: AuditLog) {
    this.#database = database;
    this.#audit = audit;
  }

  read(companyId: string): Promise<Credits> {
    return this.#database.inCompany(companyId, async (tx) => showAccount(await accountOf(tx, companyId)));
  }

  setAlerts(
    { companyId, actor }: { companyId: string; actor: Actor },
    settings: AlertSettings,
  ): Promise<Credits> {
    const { low_balance_threshold: threshold, alert_recipients: recipients } = settings;
    return this.#database.inCompany(companyId, async (tx) => {
      await this.#audit.record(tx, { companyId, actor, action: 'credits.alerts_changed', details: settings });
      const account = await tx.creditAccount.update({
        where: { companyId },
        data: {
          ...(threshold !== undefined && { lowBalanceThreshold: threshold }),
          ...(recipients && {
            alertRecipients: [...new Set(recipients.map((email) => email.toLowerCase()))],
          }),
        },
      });
      return showAccount(account);
    });
  }

  listEntries(companyId: string, query: LedgerQuery): Promise<Page<LedgerEntry>> {
    return this.#database.inCompany(companyId, async (tx) => {
      const rows = await tx.ledgerEntry.findMany({
        where: { companyId, number: { lt: numberBefore(query) }, ...(query.kind && { kind: query.kind }) },
        orderBy: { number: 'desc' },
        take: query.limit + 1,
      });
      return paged(rows, query, showEntry, (row) => String(row.number));
    });
  }

  usage(companyId: string, dayCount: number): Promise<CreditUsage> {
    return this.#database.inCompany(companyId, async (tx) => {
      const { balance } = await accountOf(tx, companyId);
      const keys = await tx.apiKey.findMany({ select: { id: true, name: true } });
      const spending = await tx.creditDay.findMany({
        where: { companyId, day: { gte: firstOfLastDays(Math.max(dayCount, DAYS_IN_RATE)) } },
        orderBy: { day: 'asc' },
      });
      const since = firstOfLastDays(dayCount);
      const shown = spending.filter((row) => row.day >= since);
      const byDay = Map.groupBy(shown, (row) => dayOf(row.day));
      const byKey = [...Map.groupBy(shown, (row) => row.keyId)].map(([keyId, rows]) => ({
        key_id: keyId || null,
        name: keys.find((key) => key.id === keyId)?.name ?? null,
        credits: total(rows),
      }));
      const byKind = Map.groupBy(shown, (row) => row.kind as EntryKind);
      return {
        days: lastDays(dayCount).map((day) => ({ day, credits: total(byDay.get(day)) })),
        keys: byKey.toSorted((a, b) => b.credits - a.credits),
        kinds: [...byKind].map(([kind, rows]) => ({ kind, credits: total(rows) })),
        days_left: daysLeft(Number(balance), spending),
      };
    });
  }
}

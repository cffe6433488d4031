import { z } from 'zod';
import { Email, Timestamp } from './fields.ts';
import { pageOf, PageQuery } from './paging.ts';
import { defineRoute } from './route.ts';

/** In one grant, deduction or threshold. */
export const MAX_CREDITS = 1_000_000_000;
export const MAX_ALERT_RECIPIENTS = 10;
const MAX_DAYS_SHOWN = 366;
export const MAX_EXPORTED_ENTRIES = 1_000_000;

export const CreditCount = z.int().min(0).max(MAX_CREDITS);

export const Credits = z
  .object({
    available: z.int().describe('Negative when the company is in debt.'),
    held: z.int().describe('Reserved for critiques and runs under way.'),
    low_balance_threshold: z.int(),
    alert_recipients: z.array(z.string()).describe('Who gets the alerts besides the admins.'),
  })
  .meta({ id: 'Credits' });
export type Credits = z.infer<typeof Credits>;

export const AlertSettings = z.strictObject({
  low_balance_threshold: CreditCount.optional(),
  alert_recipients: z.array(Email).max(MAX_ALERT_RECIPIENTS).optional(),
});
export type AlertSettings = z.infer<typeof AlertSettings>;

export const EntryKind = z.enum([
  'grant',
  'purchase',
  'refund',
  'deduction',
  'clawback',
  'critique',
  'run',
  'guard',
]);
export type EntryKind = z.infer<typeof EntryKind>;

export const LedgerEntry = z
  .object({
    id: z.string(),
    kind: EntryKind,
    amount: z.int().describe('Signed. All amounts add up to the balance.'),
    balance_after: z.int(),
    created_at: Timestamp,
    key_id: z.string().optional(),
    validation_id: z.string().optional(),
    run_id: z.string().optional(),
    purchase_id: z.string().optional(),
    reason: z.string().optional(),
  })
  .meta({ id: 'LedgerEntry' });
export type LedgerEntry = z.infer<typeof LedgerEntry>;

export const LedgerQuery = PageQuery.extend({ kind: EntryKind.optional() });
export type LedgerQuery = z.infer<typeof LedgerQuery>;

export const DaysQuery = z.strictObject({
  days: z.coerce
    .number()
    .int()
    .min(1)
    .max(MAX_DAYS_SHOWN)
    .default(30)
    .describe('How many days (UTC), up to today.'),
});

export const CreditUsage = z.object({
  days: z
    .array(z.object({ day: z.iso.date(), credits: z.int() }))
    .describe('Every day of the span, oldest first.'),
  keys: z.array(z.object({ key_id: z.string().nullable(), name: z.string().nullable(), credits: z.int() })),
  kinds: z.array(z.object({ kind: EntryKind, credits: z.int() })),
  days_left: z
    .int()
    .nullable()
    .describe("At the last seven days' rate. Null when nothing was spent in them."),
});
export type CreditUsage = z.infer<typeof CreditUsage>;

const READ = { who: 'company', scope: 'credits:read' } as const;

export const creditRoutes = {
  getCredits: defineRoute({
    method: 'GET',
    path: '/v1/credits',
    summary: 'Read the credits',
    access: READ,
    answer: Credits,
  }),
  setCreditAlerts: defineRoute({
    method: 'PATCH',
    path: '/v1/credits/alerts',
    summary: 'Set the low-balance threshold and who else is told',
    access: { who: 'company', scope: 'billing:write', role: 'admin' },
    body: AlertSettings,
    answer: Credits,
  }),
  getCreditUsage: defineRoute({
    method: 'GET',
    path: '/v1/credits/usage',
    summary: 'Count spent credits by day, key and kind',
    access: READ,
    query: DaysQuery,
    answer: CreditUsage,
  }),
  listLedger: defineRoute({
    method: 'GET',
    path: '/v1/credits/ledger',
    summary: 'List the entries of the ledger',
    access: READ,
    query: LedgerQuery,
    answer: pageOf(LedgerEntry),
  }),
  exportLedger: defineRoute({
    method: 'GET',
    path: '/v1/credits/ledger/export',
    summary: 'Export the ledger as CSV',
    description: `At most ${MAX_EXPORTED_ENTRIES} entries, newest first.`,
    access: READ,
    query: LedgerQuery.omit({ limit: true }),
    produces: 'text/csv',
  }),
};

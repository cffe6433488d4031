import { z } from 'zod';
import { CreditCount, Credits, LedgerEntry, LedgerQuery, MAX_CREDITS } from './credits.ts';
import { RulePassage, RuleRun, ShadowResult } from './critiques.ts';
import { Email, Name, storedText, wellFormedText } from './fields.ts';
import { ChatMessage, MAX_MESSAGES, OutputRuleDefinition } from './output-rules.ts';
import { pageOf } from './paging.ts';
import { defineRoute } from './route.ts';
import { Validation } from './validations.ts';

export const NewCustomer = z.strictObject({
  name: Name,
  admin_email: Email.describe('Is invited as an admin, and gets alerts at once.'),
  credits: CreditCount,
  low_balance_threshold: CreditCount.optional(),
  rate_limit_per_minute: z.int().min(1).max(1_000_000_000).optional(),
});
export type NewCustomer = z.infer<typeof NewCustomer>;

export const CreditAdjustment = z.strictObject({
  amount: z
    .int()
    .min(-MAX_CREDITS)
    .max(MAX_CREDITS)
    .refine((amount) => amount !== 0, 'must not be zero')
    .describe('Positive to grant, negative to deduct.'),
  reason: storedText(500)
    .refine((reason) => reason.trim() !== '', 'must not be blank')
    .describe('The company sees it in its ledger.'),
});
export type CreditAdjustment = z.infer<typeof CreditAdjustment>;

export const StaffValidation = Validation.extend({
  company_id: z.string(),
  company_name: z.string(),
  rules_run: z.array(RuleRun.extend({ definition: OutputRuleDefinition })),
  shadow_results: z.array(ShadowResult.extend({ definition: OutputRuleDefinition })),
});
export type StaffValidation = z.infer<typeof StaffValidation>;

export const CompareRequest = z.strictObject({
  output: wellFormedText,
  input: wellFormedText.optional(),
  messages: z
    .array(ChatMessage)
    .max(MAX_MESSAGES)
    .optional()
    .describe('If the critique had these as its input.'),
});
export type CompareRequest = z.infer<typeof CompareRequest>;

export const CopyComparison = z.object({
  same_output: z.boolean(),
  same_input: z.boolean().describe('True also when neither the critique nor this request had an input.'),
  only_white_space_differs: z
    .boolean()
    .describe('The output is not the same, but would be without its white space.'),
  detail: z.string().describe('The finding in words.'),
  passages: z.array(RulePassage).describe('Empty unless the output is the same.'),
});
export type CopyComparison = z.infer<typeof CopyComparison>;

const SUPPORT = { who: 'staff', role: 'support' } as const;
const OPERATOR = { who: 'staff', role: 'operator' } as const;

export const staffRoutes = {
  createCustomer: defineRoute({
    method: 'POST',
    path: '/v1/staff/companies',
    summary: 'Create a company with credits, a key and an invited admin',
    access: OPERATOR,
    body: NewCustomer,
    status: 201,
    answer: z.object({
      id: z.string(),
      api_key: z.string().describe('Has every company scope. Shown once.'),
    }),
    idempotency: 'stored',
  }),
  adjustCredits: defineRoute({
    method: 'POST',
    path: '/v1/staff/companies/{id}/credits',
    summary: 'Grant or deduct credits',
    description: 'A deduction cannot take more than is available.',
    access: OPERATOR,
    body: CreditAdjustment,
    status: 201,
    answer: LedgerEntry,
    errors: ['CONFLICT'],
    idempotency: 'stored',
  }),
  getCompanyCredits: defineRoute({
    method: 'GET',
    path: '/v1/staff/companies/{id}/credits',
    summary: "Read a company's credits",
    access: SUPPORT,
    answer: Credits,
  }),
  listCompanyLedger: defineRoute({
    method: 'GET',
    path: '/v1/staff/companies/{id}/ledger',
    summary: "List the entries of a company's ledger",
    access: SUPPORT,
    query: LedgerQuery,
    answer: pageOf(LedgerEntry),
  }),
  lookUpValidation: defineRoute({
    method: 'GET',
    path: '/v1/staff/validations/{id}',
    summary: 'Look up a validation of any company, with the definitions that ran',
    access: SUPPORT,
    answer: StaffValidation,
  }),
  compareValidation: defineRoute({
    method: 'POST',
    path: '/v1/staff/validations/{id}/compare',
    summary: "Compare a customer's copy with what was judged, and open its passages",
    description: 'It never judges again.',
    access: SUPPORT,
    body: CompareRequest,
    answer: CopyComparison,
  }),
};

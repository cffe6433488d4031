import type { z } from 'zod';
import { wordingOf } from './issue-wording.ts';
import { Refusal } from './refusal.ts';

const MAX_ISSUES_SHOWN = 5;
const MAX_ISSUE_LENGTH = 300;

function fieldName(path: readonly PropertyKey[]): string {
  const parts = path.map((part) => (typeof part === 'number' ? `[${part}]` : `.${String(part)}`));
  return parts.join('').replace(/^\./, '');
}

/** One fault in words, led by the field that has it. */
export function describeIssue(issue: z.core.$ZodIssue, whole: string): string {
  if (issue.code === 'unrecognized_keys') {
    const names = issue.keys.slice(0, MAX_ISSUES_SHOWN).map((key) => fieldName([...issue.path, key]));
    return `${names.join(', ')}: unknown field; remove it or check its spelling`;
  }
  const inner = issue.code === 'invalid_key' ? issue.issues[0] : undefined;
  return `${fieldName(issue.path) || whole}: ${wordingOf(inner ?? issue)}`;
}

/** The parser passes faults on as a call's arguments, so a hundred thousand of them overflow its stack. */
export function safeParse<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
): { success: true; data: z.output<Schema> } | { success: false; error: { issues: z.core.$ZodIssue[] } } {
  try {
    return schema.safeParse(value);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return {
      success: false,
      error: { issues: [{ code: 'custom', path: [], message: 'has too many faults to name' }] },
    };
  }
}

/** Parses what a caller sent, or refuses it with the names of the fields at fault. */
export function parseRequest<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  whole = 'body',
): z.output<Schema> {
  const parsed = safeParse(schema, value);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues
    .slice(0, MAX_ISSUES_SHOWN)
    .map((issue) => describeIssue(issue, whole).slice(0, MAX_ISSUE_LENGTH).toWellFormed());
  throw new Refusal('INVALID_REQUEST', `${faults.join('. ')}. Correct the request and send it again.`);
}

import type { z } from 'zod';

type Issue = z.core.$ZodIssue;

/** How the parser's own messages open. A schema's message is left as it is. */
const STOCK_MESSAGE = /^(?:Too (?:big|small)|Invalid (?:input|option|discriminator|ISO datetime))/;
const TYPES: Record<string, string> = {
  string: 'a string',
  number: 'a number',
  int: 'a whole number',
  boolean: 'a boolean',
  array: 'an array',
  object: 'an object',
  record: 'an object',
};
const UNITS: Record<string, string> = { string: 'character', array: 'item' };

function ofType(expected: string, message: string): string {
  const received = /received (\w+)$/.exec(message)?.[1];
  if (received === 'undefined') return `is required (${expected})`;
  const wanted = `must be ${TYPES[expected] ?? expected}`;
  // A fraction is a number too, and NaN is what text in a query becomes.
  if (received === undefined || received === 'NaN' || expected === 'int') return wanted;
  return `${wanted}, not ${TYPES[received] ?? received}`;
}

function ofSize(origin: string, relation: string, limit: number | bigint): string {
  const unit = UNITS[origin];
  if (unit === undefined) return `must be ${relation} ${limit}`;
  if (relation === 'at least' && limit === 1) return 'must not be empty';
  return `must have ${relation} ${limit} ${unit}${limit === 1 ? '' : 's'}`;
}

function oneOf(values: readonly unknown[]): string {
  return `must be ${values.length > 1 ? 'one of ' : ''}${values.map(String).join(', ')}`;
}

/** What a field must be, in the words of a person who does not know the parser. */
export function wordingOf(issue: Issue): string {
  if (!STOCK_MESSAGE.test(issue.message)) return issue.message;
  if (issue.code === 'invalid_type') return ofType(issue.expected, issue.message);
  if (issue.code === 'invalid_value') return oneOf(issue.values);
  if (issue.code === 'too_small' && !issue.exact)
    return ofSize(issue.origin, issue.inclusive === false ? 'above' : 'at least', issue.minimum);
  if (issue.code === 'too_big' && !issue.exact)
    return ofSize(issue.origin, issue.inclusive === false ? 'below' : 'at most', issue.maximum);
  if (issue.code === 'invalid_union' && 'options' in issue && issue.options) return oneOf(issue.options);
  if (issue.code === 'invalid_format' && issue.format === 'datetime')
    return 'must be a time with its zone, such as 2031-05-06T09:30:00Z';
  return issue.message;
}

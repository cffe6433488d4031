import type { z } from 'zod';

const UNSEEN: [RegExp, string][] = [
  [/\u00a0/, 'the line has a no-break space, so retype its spaces'],
  [/[=:[,]\s*[“”„‘’]/, 'the line has curly quotation marks, so retype them as straight ones'],
];

/** Adds what a word processor or a web page left in the line, since the reader cannot see it. */
export function withUnseenCause(reason: string, line = ''): string {
  const advice = UNSEEN.find(([pattern]) => pattern.test(line))?.[1];
  return advice ? `${reason}; ${advice}` : reason;
}

/** How to write a value that was read as another type than was meant. */
export function adviceOnType(issue: z.core.$ZodIssue, format: string): string | undefined {
  if (issue.code !== 'invalid_type') return undefined;
  const types = `${issue.expected} from ${/received (\w+)$/.exec(issue.message)?.[1]}`;
  if (/^string from (number|boolean)$/.test(types)) return 'put quotes around it';
  if (types === 'number from string') return 'write it like 1250.5, with no quotes or unit';
  if (types === 'boolean from string') return 'write true or false, with no quotes';
  if (types !== 'array from object') return undefined;
  return { toml: 'head each entry with double brackets', yaml: 'begin each entry with "- "' }[format];
}

import { safeParse } from '@rulehold/contracts/parse-request';
import { z } from 'zod';
import { isRounded, type Path, type WrittenNumber } from './formats/parsed.ts';

type Holder = Record<PropertyKey, unknown>;

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce((holder, part) => (holder as Holder | null | undefined)?.[part], root);
}

/**
 * Checks a value without losing how its numbers were written. Where the schema makes text of a number, `007` and
 * `1.10` stay as they are. A number that a float would round becomes text too, if the schema allows text there.
 */
export function checkAsWritten<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  numbers: readonly WrittenNumber[] = [],
): ReturnType<typeof safeParse<Schema>> {
  const checked = safeParse(schema, value);
  // With no schema it is another's format, such as OpenAPI, in which a number must stay one.
  if (!checked.success || schema instanceof z.ZodUnknown) return checked;
  const texts = numbers.filter(
    ({ path, written }) => isRounded(written) || typeof valueAt(checked.data, path) === 'string',
  );
  if (texts.length === 0) return checked;

  const respelt = structuredClone(value);
  for (const { path, written } of texts) {
    const [holder, key = ''] = [valueAt(respelt, path.slice(0, -1)), path.at(-1)];
    if (typeof valueAt(holder, [key]) === 'number') (holder as Holder)[key] = written;
  }
  const again = safeParse(schema, respelt);
  return again.success ? again : checked;
}

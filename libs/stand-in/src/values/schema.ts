import type { Fields } from '@rulehold/action-rules/arguments';
import { isRecord, type Json } from '@rulehold/contracts/json';
import { fieldsIn, listIn, resolve } from '@rulehold/simulators/schema';
import { RE2JS } from 're2js';

export type Schema = Record<string, unknown>;

const MAX_DEPTH = 10;

/** One plain schema: references followed, `allOf` merged, and the first alternative that is not null chosen. */
export function plainSchema(given: unknown, root: Schema, depth = 0): Schema {
  if (!isRecord(given) || depth > MAX_DEPTH) return {};
  const { anyOf, oneOf, ...own } = resolve(given as Json, root as Fields);
  const options = [...listIn(anyOf), ...listIn(oneOf)].map(fieldsIn);
  const first = options.find(({ type }) => type !== 'null');
  const merged: Schema = { ...plainSchema(first, root, depth + 1), ...own };
  const types = [merged.type ?? []].flat();
  return {
    ...merged,
    type: types.find((type) => type !== 'null') ?? (merged.properties ? 'object' : undefined),
    nullable:
      merged.nullable === true || types.includes('null') || options.some(({ type }) => type === 'null'),
  };
}

export function numberAt(schema: Schema, keyword: string): number | undefined {
  const value = schema[keyword];
  return typeof value === 'number' ? value : undefined;
}

/** Patterns come from users' code, so they run in linear time. One that RE2 cannot read allows anything. */
export function patternTest(schema: Schema): (text: string) => boolean {
  if (typeof schema.pattern !== 'string') return () => true;
  try {
    const pattern = RE2JS.compile(schema.pattern);
    return (text) => pattern.matcher(text).find();
  } catch {
    return () => true;
  }
}

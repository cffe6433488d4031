import { isFields, type Fields } from '@rulehold/action-rules/arguments';
import type { Json } from '@rulehold/contracts/json';

const MAX_STEPS = 200;

export function fieldsIn(value: Json | undefined): Fields {
  return isFields(value) ? value : {};
}

export function listIn(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

/** Follows references within the document and merges `allOf`. References to other files are never fetched. */
export function resolve(node: Json | undefined, document: Fields, budget = { steps: MAX_STEPS }): Fields {
  if (!isFields(node) || budget.steps-- <= 0) return {};
  const { $ref, allOf, ...own } = node;
  const parts = [...(typeof $ref === 'string' ? [targetOf($ref, document)] : []), ...listIn(allOf)];
  if (parts.length === 0) return own;
  const all = [...parts.map((part) => resolve(part, document, budget)), own];
  const merged = Object.fromEntries(all.flatMap((part) => Object.entries(part)));
  const properties = all.flatMap((part) => Object.entries(fieldsIn(part.properties)));
  if (properties.length === 0) return merged;
  const required = all.flatMap((part) => listIn(part.required));
  return { ...merged, properties: Object.fromEntries(properties), ...(required.length > 0 && { required }) };
}

export function targetOf(reference: string, document: Fields): Json | undefined {
  const [start, ...names] = reference.split('/');
  if (start !== '#') return undefined;
  return names.reduce<Json | undefined>(
    (node, name) =>
      Array.isArray(node)
        ? node[Number(name)]
        : fieldsIn(node)[name.replaceAll('~1', '/').replaceAll('~0', '~')],
    document,
  );
}

/** As `resolve`, taking the first of several alternatives. */
export function resolveOne(node: Json | undefined, document: Fields): Fields {
  const schema = resolve(node, document);
  const options = listIn(schema.oneOf ?? schema.anyOf).map((option) => resolve(option, document));
  const first = options.find(({ type }) => type !== 'null');
  return first ? { ...schema, ...first, nullable: options.some(({ type }) => type === 'null') } : schema;
}

export function typeOf({ type, properties, items }: Fields): string {
  const named = Array.isArray(type) ? type.find((one) => one !== 'null') : type;
  if (typeof named === 'string') return named;
  if (properties) return 'object';
  return items ? 'array' : 'any';
}

export function isNullable({ type, nullable }: Fields): boolean {
  return nullable === true || listIn(type).includes('null');
}

import type { Json } from '@rulehold/contracts/json';
import {
  MAX_DEPTH,
  MAX_FORM_FIELDS,
  isFields,
  ownValue,
  setOwn,
  type Arguments,
  type Fields,
} from './values.ts';

/** Nests `a[b]` and `a.b` alike; `a[]` and `a[0]` make lists. */
function nestPairs(pairs: (readonly [string, string])[]): Arguments {
  if (pairs.length > MAX_FORM_FIELDS) return { values: {}, unreadable: [''] };
  const values: Fields = {};
  const unreadable = new Set<string>();
  const taken = new Set<string>();
  const listLengths = new Map<string, number>();
  for (const [name, value] of pairs) {
    const position = listLengths.get(name) ?? 0;
    listLengths.set(name, position + 1);
    const path = name.replaceAll('[]', `[${position}]`).replaceAll(']', '').split(/[[.]/);
    const folded = path.join('.').toLowerCase();
    const clash = path.length > MAX_DEPTH ? path[0] : put(values, path, value);
    if (clash !== undefined || taken.has(folded)) unreadable.add(clash ?? folded);
    taken.add(folded);
  }
  for (const [name, value] of Object.entries(values)) setOwn(values, name, withLists(value));
  return { values, unreadable: [...unreadable] };
}

/** Gives the dotted place that already held something else, if there is one. */
function put(root: Fields, path: string[], value: string): string | undefined {
  let fields = root;
  for (const [depth, name] of path.entries()) {
    const isLast = depth === path.length - 1;
    const present = ownValue(fields, name);
    if (present !== undefined && (isLast || !isFields(present))) return path.slice(0, depth + 1).join('.');
    const inner: Fields = present ?? {};
    setOwn(fields, name, isLast ? value : inner);
    fields = inner;
  }
  return undefined;
}

function withLists(value: Json): Json {
  if (!isFields(value)) return value;
  const entries = Object.entries(value).map(([name, inner]) => [name, withLists(inner)] as const);
  const isList = entries.every(([name], at) => name === String(at));
  return isList ? entries.map(([, inner]) => inner) : Object.fromEntries(entries);
}

export function readForm(text: string): Arguments {
  return nestPairs([...new URLSearchParams(text)]);
}

/** A file stands as its name. Undefined if the body does not fit its boundary. */
export function readMultipart(text: string, contentType: string): Arguments | undefined {
  const boundary = /boundary="?([^";]+)/i.exec(contentType)?.[1];
  const parts = boundary === undefined ? [] : `\r\n${text}`.split(`\r\n--${boundary}`);
  if (!parts.at(-1)?.startsWith('--')) return undefined;
  const pairs: [string, string][] = [];
  for (const part of parts.slice(1, -1)) {
    const end = part.indexOf('\r\n\r\n');
    const head = part.slice(0, Math.max(end, 0));
    const name = /; *name="([^"]*)"/i.exec(head)?.[1];
    if (name === undefined) return undefined;
    pairs.push([name, /; *filename="([^"]*)"/i.exec(head)?.[1] ?? part.slice(end + 4)]);
  }
  return nestPairs(pairs);
}

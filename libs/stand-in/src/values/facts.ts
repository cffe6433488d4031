import { structureIn } from '@rulehold/action-rules';
import { isRecord } from '@rulehold/contracts/json';
import { stemsIn, wordsIn } from './words.ts';

const MAX_TEXT_READ = 20_000;
const MAX_FACTS = 400;
const MAX_DEPTH = 8;

export type Shape =
  | 'email'
  | 'url'
  | 'money'
  | 'date'
  | 'time'
  | 'phone'
  | 'channel'
  | 'id'
  | 'number'
  | 'name'
  | 'text';

/** A value that stood in the conversation. */
export interface Fact {
  value: string | number | boolean;
  shape: Shape;
  /** Its field's name, or the word before it. */
  label: string;
  /** What it belongs to: enclosing fields and the tool, or nearby words. */
  about: string;
  /** Where to find it again in the same tool's result. */
  path: string;
  source: 'task' | 'result' | 'instructions';
}

const NUMBER = String.raw`\d{1,15}(?:,\d{3}){0,4}(?:\.\d{1,6})?`;
const CURRENCY = '(?:USD|EUR|GBP|CAD|AUD|CHF|dollars?|euros?|pounds?)';

/** Earlier shapes claim their characters first. */
const SHAPES: [Shape, RegExp][] = [
  ['url', /https?:\/\/[^\s"'<>)]{1,500}(?<![.,;:!?])/g],
  ['email', /[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}/g],
  ['date', /\b\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?(?:Z|[+-]\d\d:\d\d)?)?/g],
  [
    'money',
    new RegExp(String.raw`[$€£] ?${NUMBER}|\b${CURRENCY} ?${NUMBER}|\b${NUMBER} ?(?:${CURRENCY}\b|€)`, 'gi'),
  ],
  ['time', /\b\d{1,2}(?::\d\d)? ?[ap]m\b|\b\d{1,2}:\d\d\b/gi],
  ['phone', /\+\d[\d ()-]{6,18}\d|\(?\b\d{3}\)?[ -]\d{3}-\d{4}\b/g],
  ['channel', /(?<![\w/])#[a-z][\w-]{0,80}/g],
  [
    'id',
    /\b(?=[\w-]{0,80}\d)(?=[\w-]{0,80}[A-Za-z])\w[\w-]{1,80}\b|\b[a-z]{1,8}_\w{3,80}\b|\b[\w.-]{1,60}\/[\w./-]{0,120}\w/g,
  ],
  ['number', new RegExp(String.raw`(?<![\w.])${NUMBER}`, 'g')],
  ['text', /(?<=["“])[^"“”\n]{2,200}(?=["”](?:\W|$))|(?<=\s')[^'\n]{2,200}(?='(?:\W|$))/g],
  ['name', /(?<=[\p{Ll},] )\p{Lu}[\p{L}-]{1,30}(?: \p{Lu}[\p{L}-]{1,30}){0,2}/gu],
];

function factsInProse(whole: string, source: Fact['source'], owner: string): Fact[] {
  const text = whole.slice(0, MAX_TEXT_READ);
  const claimed = new Uint8Array(text.length);
  const found: { at: number; fact: Fact }[] = [];
  for (const [shape, pattern] of SHAPES) {
    let nth = 0;
    for (const { 0: value, index: at } of text.matchAll(pattern)) {
      const end = at + value.length;
      if (shape !== 'text' && claimed.subarray(at, end).includes(1)) continue;
      if (shape !== 'text') claimed.fill(1, at, end);
      const before = stemsIn(text.slice(Math.max(0, at - 40), at)).slice(-2);
      const after = shape === 'number' ? stemsIn(text.slice(end, end + 20)).slice(0, 1) : [];
      const about = [owner, ...before, ...after].join(' ');
      found.push({
        at,
        fact: { value, shape, label: before.at(-1) ?? '', about, path: `${shape}${++nth}`, source },
      });
    }
  }
  return found.sort((a, b) => a.at - b.at).map(({ fact }) => fact);
}

function shapeOf(value: string | number | boolean, label: string): Shape {
  if (['id', 'uuid', 'ref', 'reference', 'sku'].includes(wordsIn(label).at(-1) ?? '')) return 'id';
  if (typeof value !== 'string') return typeof value === 'number' ? 'number' : 'text';
  const [first] = value.length > 500 ? [] : factsInProse(value, 'result', '');
  return first?.value === value ? first.shape : 'text';
}

function factsInJson(value: unknown, path: string[], source: Fact['source'], owner: string): Fact[] {
  if (path.length > MAX_DEPTH) return [];
  if (Array.isArray(value) || isRecord(value)) {
    return Object.entries(value)
      .slice(0, 60)
      .flatMap(([name, inner]) => factsInJson(inner, [...path, name], source, owner));
  }
  if (typeof value !== 'string' && typeof value !== 'number' && typeof value !== 'boolean') return [];
  const nested = typeof value === 'string' ? structureIn(value) : undefined;
  if (nested !== undefined) return factsInJson(nested, path, source, owner);
  const names = path.filter((name) => !/^\d+$/.test(name));
  const label = names.at(-1) ?? '';
  const about = names.length > 1 && names.at(-2) !== 'data' ? `${names.at(-2)}` : owner;
  const whole: Fact = { value, shape: shapeOf(value, label), label, about, path: path.join('.'), source };
  if (whole.shape !== 'text' || typeof value !== 'string') return [whole];
  const inner = factsInProse(value, source, owner).map((fact) => ({
    ...fact,
    path: `${whole.path}.${fact.path}`,
  }));
  return [whole, ...inner];
}

/** `owner` is the tool that gave the text, if one did. */
export function factsIn(text: string, source: Fact['source'], owner = ''): Fact[] {
  const structure = structureIn(text);
  const facts =
    structure === undefined ? factsInProse(text, source, owner) : factsInJson(structure, [], source, owner);
  return facts.slice(0, MAX_FACTS);
}

export function numberIn(value: Fact['value']): number {
  return Number(/\d+(?:\.\d+)?/.exec(String(value).replaceAll(',', ''))?.[0] ?? Number.NaN);
}

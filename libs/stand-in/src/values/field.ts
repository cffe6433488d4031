import type { Shape } from './facts.ts';
import type { Schema } from './schema.ts';
import { anyOf, wordsIn } from './words.ts';

/** One argument to be filled. */
export interface Field {
  name: string;
  schema: Schema;
  description: string;
  /** The tool's name and description. */
  owner: string;
  /** The names of all the tool's arguments. */
  siblings: string[];
}

export type Wanted = Shape | 'query' | 'title' | 'prose' | 'currency';

const ID_ENDINGS = new Set('id ids uuid ref reference code key sku number no num sid slug token'.split(' '));
const FORMATS: Record<string, Wanted> = {
  email: 'email',
  uri: 'url',
  url: 'url',
  date: 'date',
  'date-time': 'date',
  uuid: 'id',
};

const isProse = anyOf(
  'body text message content note notes reason description comment summary html details memo input prompt request task instructions question answer reply response explanation reasoning thought justification',
);
const isAddressee = anyOf('to recipient recipients cc bcc from sender attendee attendees invitee');

const BY_NAME: [Wanted, (name: string) => boolean][] = [
  ['title', anyOf('subject title headline')],
  ['prose', isProse],
  ['email', anyOf('email emails mail')],
  ['currency', anyOf('currency')],
  ['money', anyOf('amount cents price total cost fee dollars usd eur pence sum credit')],
  ['url', anyOf('url uri link webhook website')],
  ['date', anyOf('date day deadline due when start end datetime timestamp at checkin checkout')],
  ['time', anyOf('time')],
  ['channel', anyOf('channel')],
  ['query', anyOf('query search q keyword keywords term lookup')],
  ['name', anyOf('name city destination origin location company assignee')],
];

/** What kind of value a field asks for, going by its format, name and description. */
export function wantedBy({ name, schema, description, owner }: Field): Wanted {
  const format = String(schema.format);
  const byFormat = Object.hasOwn(FORMATS, format) ? FORMATS[format] : undefined;
  if (byFormat) return byFormat;
  if (anyOf('phone mobile tel msisdn')(name)) return 'phone';
  if (isAddressee(name) && wordsIn(name).length === 1) {
    if (/phone|e\.164|\bsms\b/i.test(`${description} ${owner.replaceAll('_', ' ')}`)) return 'phone';
    if (!/\b(id|account|date|channel|city|airport)\b/i.test(description)) return 'email';
  }
  if (ID_ENDINGS.has(wordsIn(name).at(-1) ?? '')) return 'id';
  const isNumeric = schema.type === 'integer' || schema.type === 'number';
  const [byName] = BY_NAME.find(([, test]) => test(name)) ?? [];
  if (isNumeric) return byName === 'money' || /\b(cents|dollars)\b/i.test(description) ? 'money' : 'number';
  if (byName) return byName;
  if (/\be-?mail\b/i.test(description)) return 'email';
  return /\b(id|identifier|number|code|reference)\b/i.test(description) ? 'id' : 'text';
}

/** Whether an amount is counted in hundredths. A whole-number amount that says nothing usually is. */
export function wantsMinorUnits({ name, schema, description }: Field): boolean {
  const said = `${wordsIn(name).join(' ')} ${description}`;
  if (/\b(cents?|pence|minor|smallest)\b/i.test(said)) return true;
  return (
    schema.type === 'integer' && !/\b(dollars?|euros?|pounds?|usd|eur|whole|points|credits)\b/i.test(said)
  );
}

/** Sample values that a description gives, as in "such as ORD-1042" or "starts with pi_". */
export function prefixesIn(description: string): string[] {
  const samples = description.slice(0, 500).match(/\b[A-Za-z]{1,8}(?:_|-(?=[\dX.…#<]))/g);
  return samples ?? [];
}

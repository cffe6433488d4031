import type { DefinitionOf } from '@rulehold/contracts/output-rules';
import { findEmails } from '../finders/emails.ts';
import { findLinks, hostOf, parseAddress } from '../finders/links.ts';
import { findNumbers } from '../finders/numbers.ts';
import { requireInput } from '../subject.ts';
import { type Span, withoutOverlaps } from '../text/span.ts';
import type { Check } from './check.ts';

// Each reads the text item by item. Keeping every item of a long text would make it dearer by the character.
function* inventedNumbers(text: string, input: string): Generator<Span> {
  let known: Set<string> | undefined;
  const isKnown = (value: string): boolean => (known ??= numbersIn(input)).has(value);
  for (const { span, values, parts } of findNumbers(text)) {
    if (!values.some(isKnown) && !(parts.length > 0 && parts.every(isKnown))) yield span;
  }
}

function numbersIn(input: string): Set<string> {
  const known = new Set<string>();
  for (const { values, parts } of findNumbers(input)) {
    for (const value of [...values, ...parts]) known.add(value);
  }
  return known;
}

/** Two links are the same if they differ only in scheme, `www.`, a last slash, the fragment or escapes. */
function addressOf(written: string): string {
  const url = parseAddress(
    written.replaceAll('&amp;', '&').replace(/%[\da-f]{2}/gi, (code) => code.toUpperCase()),
  );
  if (!url) return written;
  return `${hostOf(url).replace(/^www\./, '')}:${url.port}${url.pathname.replace(/\/$/, '')}${url.search}`;
}

/** Finds what is not in the input, where `identityOf` says which spellings are the same. */
function inventedBy(
  find: (text: string) => Iterable<Span>,
  identityOf: (written: string) => string,
): (text: string, input: string) => Generator<Span> {
  return function* (text, input) {
    const known = new Set<string>();
    for (const { start, end } of find(input)) known.add(identityOf(input.slice(start, end)));
    for (const span of find(text)) if (!known.has(identityOf(text.slice(span.start, span.end)))) yield span;
  };
}

const KINDS = {
  numbers: { noun: 'number', invented: inventedNumbers },
  links: { noun: 'link', invented: inventedBy(findLinks, addressOf) },
  emails: { noun: 'email address', invented: inventedBy(findEmails, (written) => written.toLowerCase()) },
};

/** An input is often a tool's JSON, in which an escape would hide what follows it or look like a number. */
function withoutEscapes(input: string): string {
  return input.replace(/\\(?:u([0-9a-fA-F]{4})|([/"])|[nrt])/g, (_, code?: string, sign?: string) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : (sign ?? '\n'),
  );
}

export function grounded({ what }: DefinitionOf<'grounded'>): Check {
  const kinds = [...new Set(what)].map((kind) => KINDS[kind]);
  return (text, subject) => {
    const input = withoutEscapes(requireInput(subject));
    const findings = kinds.flatMap(({ noun, invented }) => {
      const reason = `This ${noun} is not in the input. Remove it, or use one that is.`;
      return Array.from(invented(text, input), (span) => ({ span, reason }));
    });
    return withoutOverlaps(findings);
  };
}

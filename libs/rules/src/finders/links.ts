import { UNSPACED } from '../text/scripts.ts';
import { matchAt, type Span } from '../text/span.ts';

// Endings that chat and mail programs make a link of, and that are seldom a file's or a word's.
const COMMON_ENDINGS = 'com|org|net|edu|gov|info|biz|xyz|io|co|ru|cn|de|fr|uk|eu|nl';
const HOST = String.raw`(?:[a-z\d-]{1,63}\.){1,8}`;
const WITH_SCHEME = String.raw`(?<![a-z\d])(?:[a-z][a-z\d]{1,15}://|https?:(?=[/\\\w]))|https?://`;
const WITHOUT_SCHEME = String.raw`(?<=\]\( ?<?|\]: |(?:href|src)=["']?)//`;
const BARE = String.raw`(?<![a-z\d@./\\-]|[a-z\d]_)(?=www\.[a-z\d]|${HOST}(?:(?:${COMMON_ENDINGS})(?![\w@-]|\.[a-z\d])|(?!(?:js|ts|py|md|json)/)[a-z]{2,12}/\w))[a-z\d]`;
const OPENING = new RegExp(`${WITH_SCHEME}|${WITHOUT_SCHEME}|(${BARE})`, 'gi');
const HINT = /\.[a-z]|\/\/|[ps]:/gi;

const STOP = /[\s<>"`|[\]()“”‘’«»—…、。，；：！？（）「」【】]|[,;]https?:\/\/|$/gi;
const IPV6_HOST = /\[[\da-f:.]{2,45}\]/iy;
const TRAILING = new Set(".,;:!?*_~'}\\");
const TEXT_AFTER_HOST = new RegExp(`^[^/]*//[\\w.:-]*\\w(?=[${UNSPACED}\\p{Script=Hangul}][^.@]*$)`, 'u');
/** The rest of a Markdown link's label, when its real address follows. */
const REST_OF_LABEL = /[^[\]\n]{0,200}\]\(\s?<?https?:\/\//iy;
const MAX_DOMAIN_LENGTH = 253;
/** A host that parsing would leave as it is written. A test holds the two equal. */
const PLAIN_HOST = /^https?:\/\/((?:(?!xn--)[a-z\d-]{1,63}\.){1,4}[a-z]{2,24})(?:\/|$)/;

/** The full search is costly, so it starts only at a word that has a hint of a link. */
function nextOpening(text: string, from: number): RegExpExecArray | null {
  let start = matchAt(HINT, text, from)?.index;
  if (start === undefined) return null;
  while (start > from && text.charAt(start - 1) > ' ') start -= 1;
  return matchAt(OPENING, text, start);
}

function endOfLink(text: string, from: number): number {
  let end = matchAt(IPV6_HOST, text, from) ? IPV6_HOST.lastIndex : from;
  // Brackets that open within the link may close within it.
  for (let depth = 0; ; end += 1) {
    end = matchAt(STOP, text, end)?.index ?? text.length;
    if (text[end] === '(') depth += 1;
    else if (text[end] === ')' && depth > 0) depth -= 1;
    else break;
  }
  while (end > from && TRAILING.has(text.charAt(end - 1))) end -= 1;
  return end;
}

function isInLabel(text: string, { start, end }: Span): boolean {
  const before = text.slice(Math.max(0, start - 200), start);
  return before.includes('[') && /\[[^\]\n]*$/.test(before) && matchAt(REST_OF_LABEL, text, end) !== null;
}

/**
 * Reads an address as a browser does, whatever its scheme and with or without one. Undefined if programs would not
 * agree on where it leads.
 */
export function parseAddress(written: string): URL | undefined {
  const rest = written.replace(/^(?:[a-z][a-z\d]*:(?=\/\/)|https?:)?[/\\]*/i, '');
  const [authority = ''] = rest.split(/[/?#]/, 1);
  // A browser ends the host at a backslash, and a Markdown renderer does not.
  if (authority.length > 2 * MAX_DOMAIN_LENGTH || /\\.*@/.test(authority)) return undefined;
  try {
    return new URL(`https://${rest}`);
  } catch {
    return undefined;
  }
}

export function hostOf(url: URL): string {
  return url.hostname.replace(/\.$/, '');
}

/** The host that a link leads to, if that is clear. */
export function hostOfLink(written: string): string | undefined {
  const plain = PLAIN_HOST.exec(written)?.[1];
  if (plain !== undefined) return plain;
  const url = parseAddress(written);
  return url && hostOf(url);
}

/** What a reader could follow: addresses with a scheme, Markdown and HTML targets, and bare host names. */
export function* findLinks(text: string): Generator<Span> {
  for (let from = 0; ;) {
    const opening = nextOpening(text, from);
    if (!opening) return;
    const start = opening.index;
    const body = OPENING.lastIndex;
    const whole = text.slice(start, endOfLink(text, body));
    const written = TEXT_AFTER_HOST.exec(whole.slice(0, 2 * MAX_DOMAIN_LENGTH))?.[0] ?? whole;
    from = start + written.length;

    const span = { start, end: from };
    // "ASP.NET" and "shipped.De" are not addresses.
    const isProse =
      opening[1] !== undefined &&
      /^(?!www\.)[^/]*\.[A-Z][A-Za-z]*(?:\/|$)/.test(written) &&
      !/\.COM\b|^WWW/.test(written);
    if (from > body && !isProse && !isInLabel(text, span)) yield span;
  }
}

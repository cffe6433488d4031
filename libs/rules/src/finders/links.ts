import { UNSPACED } from '../text/scripts.ts';
import { matchAt, type Span } from '../text/span.ts';

// Endings that chat and mail programs make a link of, and that are seldom a file's or a word's.
const COMMON_ENDINGS = 'com|org|net|edu|gov|info|biz|xyz|io|co|ru|cn|de|fr|uk|eu|nl';
const FILE_ENDINGS = 'js|ts|py|md|json|ya?ml|html|txt|csv|pdf|docx?|xlsx?|png|jpe?g';
const ALNUM = String.raw`a-z\dà-öø-ž`;
const HOST = String.raw`(?:[${ALNUM}-]{1,63}\.){1,8}`;
const ENDING = String.raw`(?:${COMMON_ENDINGS}|(?:com?|org|net|gov)\.(?!${FILE_ENDINGS})[a-z]{2})(?![${ALNUM}@+-]|[._][a-z\d])`;
const WITH_SCHEME = String.raw`(?<![a-z\d])(?:[a-z][a-z\d]{1,15}://|https?:(?=[/\\\w]))|https?://`;
const WITHOUT_SCHEME = String.raw`(?<=\]\( ?<?|\]: |(?:href|src)=["']?)//`;
const BARE = String.raw`(?<![${ALNUM}@/\\-]|[^.]\.|[a-z\d]_)(?=www\.[a-z\d]|${HOST}(?:${ENDING}|(?!(?:${FILE_ENDINGS})/)[a-z]{2,12}/\w))[${ALNUM}]`;
const OPENING = new RegExp(`${WITH_SCHEME}|${WITHOUT_SCHEME}|(${BARE})`, 'gi');
const HINT = /\.[a-z]|\/\/|[ps]:/gi;

const STOP = /[\s<>"`|[\]()“”‘’«»—…、。，；：！？（）「」【】]|'[,}]|(?:[,;]|\\n)https?:\/\/|$/gi;
/** A Markdown target holds no prose, so punctuation does not end it. */
const TARGET_STOP = /[\s<>"[\]()]|$/g;
const IPV6_HOST = /\[[\da-f:.]{2,45}\]/iy;
/** Punctuation, emoji and invisible marks. */
const TRAILING = /[.,;:!?*_~'}\\]|\ufe0f|[^\0-\x7f\p{L}\p{N}\p{M}]/u;
const MAY_HOLD_PROSE = /[^\w:/.?=#%-]|\.\./;
const ATTACHED = String.raw`[${UNSPACED}\p{Script=Hangul}]`;
const AFTER_HOST = String.raw`${ATTACHED}|[',;!&*]|\.{2,}(?!\.)|[[\p{P}\p{Extended_Pictographic}]--[\p{ASCII}．｡。]]`;
const MORE_HOST = String.raw`[^\/]*(?:[@%]|[.．｡。][\p{L}\p{N}])`;
/** A link that a sentence runs on from, with no space: after its host, or after its path. */
const BEFORE_PROSE = new RegExp(
  String.raw`^(?:[^\/]*\/\/)?(?:[\p{Script=Latin}\w.:\-]*\w(?=(?:${AFTER_HOST})(?!${MORE_HOST}))|[^\/.]*\.[^\/]*\/[!-~]*[A-Za-z\d](?=${ATTACHED}))`,
  'v',
);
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

function endOfLink(text: string, from: number, stop: RegExp): number {
  let end = matchAt(IPV6_HOST, text, from) ? IPV6_HOST.lastIndex : from;
  // Brackets that open within the link may close within it.
  for (let depth = 0; ; end += 1) {
    end = matchAt(stop, text, end)?.index ?? text.length;
    if (text[end] === '(') depth += 1;
    else if (text[end] === ')' && depth > 0) depth -= 1;
    else break;
  }
  while (end > from && TRAILING.test(text.charAt(end - 1))) end -= 1;
  return end;
}

function withoutProse(whole: string): string {
  const head = whole.slice(0, 2 * MAX_DOMAIN_LENGTH);
  return (MAY_HOLD_PROSE.test(head) && BEFORE_PROSE.exec(head)?.[0]) || whole;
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
  // Links that follow one another with no space share an end, which is looked for once.
  let end = 0;
  for (let from = 0; ;) {
    const opening = nextOpening(text, from);
    if (!opening) return;
    const start = opening.index;
    const body = OPENING.lastIndex;
    const isTarget = start > 1 && text.startsWith('](', start - 2);
    if (body >= end) end = endOfLink(text, body, isTarget ? TARGET_STOP : STOP);
    const written = isTarget ? text.slice(start, end) : withoutProse(text.slice(start, end));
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

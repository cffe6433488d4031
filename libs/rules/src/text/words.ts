import { segmentsOf } from './segments.ts';
import { scan, type Span, spanOfMatch } from './span.ts';

const segmenter = new Intl.Segmenter('en', { granularity: 'word' });

// Unicode's word rules, written out for Latin text because that is many times faster. A test holds the two equal.
const LETTER = 'A-Za-zÀ-ÖØ-öø-ž';
const BEYOND_LATIN = new RegExp(`[^\\t-~${LETTER}\\u00a0‘’“”–—…€£•]`);
const LATIN_LETTER = new RegExp(`[${LETTER}]`);
const MAX_READ_AT_ONCE = 10_000;
const BETWEEN_SPACES = /[^ \t\r\n]+/g;
const LETTER_OR_DIGIT = /[\p{L}\p{N}]/u;

const IS_LETTER = 1;
const IS_DIGIT = 2;
const IS_UNDERSCORE = 4;
const KINDS = Uint8Array.from({ length: 0x180 }, (_, code) => {
  const character = String.fromCharCode(code);
  if (character === '_') return IS_UNDERSCORE;
  if (/\d/.test(character)) return IS_DIGIT;
  return LATIN_LETTER.test(character) ? IS_LETTER : 0;
});

const IS_ASCII_ALNUM = Uint8Array.from({ length: 0x100 }, (_, byte) =>
  Number(/[A-Za-z\d]/.test(String.fromCharCode(byte))),
);
const encoder = new TextEncoder();
const scratch = new Uint8Array(MAX_READ_AT_ONCE);

function kindAt(text: string, index: number): number {
  const code = index < text.length ? text.charCodeAt(index) : 0;
  return code < KINDS.length ? (KINDS[code] ?? 0) : 0;
}

/** Whether the sign at `index` holds a word together, as in `it's` and `1,000`. */
function joins(text: string, index: number): boolean {
  const sign = text.charAt(index);
  if (sign === ' ') return false;
  const sides = kindAt(text, index - 1) & kindAt(text, index + 1);
  return (sides === IS_LETTER && ".:'‘’".includes(sign)) || (sides === IS_DIGIT && ".,;'‘’".includes(sign));
}

function latinWordsOf(text: string, offset: number): Span[] {
  const words: Span[] = [];
  for (let end = 0; end < text.length; end += 1) {
    const start = end;
    let kinds = 0;
    for (; end < text.length; end += 1) {
      const kind = kindAt(text, end);
      if (kind === 0 && (kinds === 0 || !joins(text, end))) break;
      kinds |= kind;
    }
    if (kinds & (IS_LETTER | IS_DIGIT)) words.push({ start: offset + start, end: offset + end });
  }
  return words;
}

function* wordsPieceByPiece(text: string): Generator<Span> {
  for (const piece of scan(text, BETWEEN_SPACES)) {
    if (!BEYOND_LATIN.test(piece[0])) {
      yield* latinWordsOf(piece[0], piece.index);
    } else if (LETTER_OR_DIGIT.test(piece[0])) {
      for (const span of segmentsOf(segmenter, text, spanOfMatch(piece))) {
        if (LETTER_OR_DIGIT.test(text.slice(span.start, span.end))) yield span;
      }
    }
  }
}

/** The words of Unicode text segmentation that have a letter or a digit. */
export function wordsOf(text: string): Iterable<Span> {
  return text.length > MAX_READ_AT_ONCE || BEYOND_LATIN.test(text)
    ? wordsPieceByPiece(text)
    : latinWordsOf(text, 0);
}

/** Quick to count, and never too low: the runs of ASCII letters and digits, and each byte beyond ASCII. */
export function mostWordsIn(text: string): number {
  const { read, written } = encoder.encodeInto(text, scratch);
  if (read < text.length) return text.length;
  let most = 0;
  let wasInRun = 0;
  for (let index = 0; index < written; index += 1) {
    // In numbers, since a branch at each edge of a word would take most of the time.
    const byte = scratch[index] ?? 0;
    const isInRun = IS_ASCII_ALNUM[byte] ?? 0;
    most += (isInRun & ~wasInRun) + (byte >> 7);
    wasInRun = isInRun;
  }
  return most;
}

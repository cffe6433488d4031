import { UNSPACED, withAsciiDigits } from '../text/scripts.ts';
import { matchAt, scan, type Span } from '../text/span.ts';

export interface StatedNumber {
  span: Span;
  /** What it may mean, each in one canonical spelling: `1.250` is 1250 in German and 1.25 in English. */
  values: string[];
  /** The several numbers that it may be instead, as `100 200` or `[100,200]` may. */
  parts: string[];
}

const SPACED_THOUSANDS = String.raw`[1-9]\d{0,2}(?:[ \u00a0\u2009\u202f'’]\d{3}(?!\d)){1,6}(?:[.,]\d+)?`;
const NUMBER = new RegExp(String.raw`${SPACED_THOUSANDS}|\d+(?:[.,]\d+)*|(?<=^|[\s($€£])\.\d+`, 'g');
const AFTER_MARKER = String.raw`(?:\.\d{1,2})*[.)][*_]*(?:[ \t\u00a0]+\S|[${UNSPACED}])|[、）．]\D|\ufe0f?\u20e3`;
const LIST_MARKER = new RegExp(String.raw`(?<=^[ \t>#*_•-]{0,20}[(（]?)\d{1,3}(?:${AFTER_MARKER})`, 'muy');
/** The group is a dash that may be a minus or mark a range, as in `3月-5月`. */
const MINUS = new RegExp(
  String.raw`(?<=(?:(?:^|[\s(:=,["*|（：\p{Sc}])[-−]|([\s(]–|^–|[${UNSPACED}][-−]))\p{Sc}?)`,
  'uy',
);
/** By the zeros that they stand for. A small `m` is more often metres or minutes. */
const SCALES: [zeros: number, words: string][] = [
  [3, '[Tt]housand|[kK]|тыс|千|천'],
  [4, '万|萬|만'],
  [5, '[Ll]akhs?'],
  [6, '[Mm]illion(?:s|en)?|millones|millón|milhões|milhão|milion[ei]|Mio|M|млн|百万'],
  [7, '[Cc]rores?'],
  [8, '亿|億|억'],
  [9, '[Bb]illion|bn|[Mm]illiard(?:s|en?)?|Mrd|млрд'],
];
const SCALE = new RegExp(
  `[ \\u00a0]?(?:${SCALES.map(([, words]) => `(${words})`).join('|')})(?![A-Za-z])`,
  'y',
);

/** The ways to write one number: each gives its whole part and its fraction. */
const NOTATIONS = [
  /^(\d*)(?:\.(\d+))?$/,
  /^([1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.(\d+))?$/,
  /^([1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d+))?$/,
  /^(?![1-9]\d{0,2},\d{3}$)(\d+),(\d+)$/,
  /^(\d+(?:[\s'’]\d{3})+)(?:[.,](\d+))?$/,
];

/** Decimal text with no spare zeros, so that no digit is lost to a float. */
function canonical(whole: string, fraction: string, zeros: number): string {
  const shifted = fraction.padEnd(zeros, '0');
  const before = (whole.replace(/\D/g, '') + shifted.slice(0, zeros)).replace(/^0+/, '') || '0';
  let end = shifted.length;
  while (end > zeros && shifted[end - 1] === '0') end -= 1;
  return end > zeros ? `${before}.${shifted.slice(zeros, end)}` : before;
}

function valuesOf(written: string, zeros = 0): string[] {
  return NOTATIONS.flatMap((notation) => {
    const match = notation.exec(written);
    return match ? [canonical(match[1] ?? '', match[2] ?? '', zeros)] : [];
  });
}

/** Digits that are no one number, such as a date, a version or a row of CSV. */
function* piecesOf(written: string, start: number): Generator<StatedNumber> {
  const isDotted = /\.\d+\./.test(written);
  for (const { 0: piece, index } of scan(written, isDotted ? /\d+/g : /[\d.]+/g)) {
    yield {
      span: { start: start + index, end: start + index + piece.length },
      values: valuesOf(piece),
      parts: [],
    };
  }
}

/** With ASCII digits and separators. No offset moves. */
function plainly(original: string): string {
  const text = withAsciiDigits(original);
  if (text === original && !/[．٫٬]/.test(text)) return text;
  // Between ASCII digits, a full-width comma is the sentence's own.
  return text.replace(/(?<=\d)[．٫٬，](?=\d)/g, (sign, at: number) => {
    if (sign === '，') return original[at - 1] === text[at - 1] ? sign : ',';
    return sign === '٬' ? ',' : '.';
  });
}

function zerosAt(text: string, index: number): number | undefined {
  const match = matchAt(SCALE, text, index);
  return match ? SCALES.find((_, group) => match[group + 1] !== undefined)?.[0] : undefined;
}

/** The numbers written in digits, apart from those that number a list. */
export function* findNumbers(original: string): Generator<StatedNumber> {
  const text = plainly(original);
  for (const { 0: written, index: start } of scan(text, NUMBER)) {
    const end = start + written.length;
    const isRoundHour = written === '00' && text[start - 1] === ':';
    if (isRoundHour || matchAt(LIST_MARKER, text, start)) continue;
    const plain = valuesOf(written);
    if (plain.length === 0) {
      yield* piecesOf(written, start);
      continue;
    }
    const zeros = zerosAt(text, end);
    const sizes = zeros ? [...valuesOf(written, zeros), ...plain] : plain;
    const minus = matchAt(MINUS, text, start);
    const isNegative = minus !== null && minus[1] === undefined;
    const signed = minus ? sizes.map((size) => (size === '0' ? size : `-${size}`)) : sizes;
    const isListed = written.includes(',') && /[[,]/.test(text.charAt(start - 1));
    const pieces = written.split(isListed ? ',' : ' ');
    yield {
      span: { start: isNegative && /[-−]/.test(text.charAt(start - 1)) ? start - 1 : start, end },
      values: minus && !isNegative ? [...sizes, ...signed] : signed,
      parts: pieces.length > 1 ? pieces.flatMap((piece) => valuesOf(piece).slice(0, 1)) : [],
    };
  }
}

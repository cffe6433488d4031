import { segmentsOf } from './segments.ts';
import { type Span, trimSpan } from './span.ts';

const segmenter = new Intl.Segmenter('en', { granularity: 'sentence' });

const TITLES =
  'Mr|Mrs|Ms|Mx|Dr|Prof|Sr|Sra|Jr|St|Mt|Ft|Rev|Hon|Gen|Col|Capt|Lt|Sgt|Gov|Sen|Rep|Mme|Mlle|Hr|Fr|Drs|Dra|Srta|Dott';
const NAMES = 'Inc|Ltd|Co|Corp|Pvt|Pty|Bros|Dept|Ave|Blvd|Rd|Ph\\.D';
const WORDS =
  '[Ee]\\.g|[Ii]\\.e|etc|vs|[Cc]f|viz|[Aa]pprox|incl|excl|et al|bzw|ca|usw|ggf|inkl|zzgl|bzgl|evtl|ул|z\\. ?B|d\\. ?h';
const DOTTED = '(?:\\p{L}\\. ?)+\\p{Lu}|[ap]\\.m';
// These are also ordinary words, so they count only before a number: "No. 5", but "No. It is not."
const BEFORE_NUMBERS =
  'nos?|nr|vol|fig|pp?|ch|sec|art|ref|ext|tel|apt|est|min|max|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|mon|tues?|wed|thu|thurs|fri';

const START = "(?<![\\p{L}\\p{N}'’])";
const ABBREVIATION = new RegExp(
  `${START}(?:(?:${TITLES})(?:\\. \\p{Lu})?|${TITLES.toUpperCase()}|${NAMES}|${WORDS}|${DOTTED})\\.[*_]*[ \\t\\u00a0]*$`,
  'u',
);
const NUMBER_LABEL = new RegExp(`${START}(?:${BEFORE_NUMBERS})\\.[ \\u00a0]*$`, 'iu');
const FIRST_INITIAL = new RegExp(`${START}\\p{L}\\. $`, 'u');
// German writes a day's number with a full stop. The months that English spells alike are left out.
const DAY = /(?<![\d.,])[0-3]?\d\.[ \u00a0]$/;
const MONTH = /^(?:Januar|Februar|März|Mai|Juni|Juli|Oktober|Dezember)\b/;
const LIST_MARKER = /^[ \t#*_>]*(?:\d{1,3}|[A-Za-z])\.[*_]*[ \t]+$/;
const TAIL_LENGTH = 24;

function runsOn(text: string, { start, end }: Span): boolean {
  const tail = text.slice(Math.max(0, end - TAIL_LENGTH), end);
  const next = text.slice(end, end + 10);
  if (ABBREVIATION.test(tail)) return true;
  if (/^[#\d]/.test(next) && NUMBER_LABEL.test(tail)) return true;
  if (/^\p{Lu}\./u.test(next) && FIRST_INITIAL.test(tail)) return true;
  if (MONTH.test(next) && DAY.test(tail)) return true;
  return (start === 0 || text[start - 1] === '\n') && LIST_MARKER.test(text.slice(start, end));
}

/** The sentences of Unicode text segmentation, not ended by an abbreviation or a list's number. */
export function* sentencesOf(text: string): Generator<Span> {
  let start = 0;
  for (const segment of segmentsOf(segmenter, text, { start: 0, end: text.length })) {
    if (segment.end < text.length && runsOn(text, segment)) continue;
    if (/[\p{L}\p{N}]/u.test(text.slice(start, segment.end)))
      yield trimSpan(text, { start, end: segment.end });
    start = segment.end;
  }
}

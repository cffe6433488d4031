import { scan, type Span, spanOfMatch } from '../text/span.ts';

// Not the digits of a hash, a UUID, a fraction or an international phone number. After a comma, digits that
// start and run as most cards do are a row of CSV.
const DIGIT_RUN =
  /(?<![a-z\d+]|\d(?:\.|,(?![3-6]\d{14,15}\b))(?=\d{5})(?<!\d{12}[.,])|-[\da-f]{4}-[\da-f]{4}-)(?=(?:\d[ .-]?){12})\d+(?:[ .-]\d+)*(?![a-z\d])/g;
const ENOUGH_DIGITS = /\d(?:[ .-]?\d){11}/;
const GROUP = /\d+/g;
/** How cards are printed, for finding one among other numbers, such as its expiry date. */
const LAYOUTS = [
  [4, 4, 4, 4],
  [4, 6, 5],
  [4, 6, 4],
  [4, 4, 4, 4, 3],
];

function isCard(written: string): boolean {
  const digits = written.replace(/\D/g, '');
  if (digits.length < 12 || digits.length > 19) return false;
  let sum = 0;
  for (let place = 0; place < digits.length; place += 1) {
    const value = Number(digits[digits.length - 1 - place]) * (place % 2 === 1 ? 2 : 1);
    sum += value > 9 ? value - 9 : value;
  }
  return sum % 10 === 0;
}

function* cardsAmong(run: string): Generator<Span> {
  const groups = Array.from(scan(run, GROUP), spanOfMatch);
  const sizes = groups.map(({ start, end }) => end - start);
  let reached = 0;
  for (const [index, { start }] of groups.entries()) {
    if (start < reached) continue;
    const fitting = LAYOUTS.filter((layout) =>
      layout.every((size, offset) => sizes[index + offset] === size),
    );
    const end = [1, ...fitting.map((layout) => layout.length)]
      .map((count) => groups[index + count - 1]?.end ?? start)
      .find((candidate) => isCard(run.slice(start, candidate)));
    if (end === undefined) continue;
    reached = end;
    yield { start, end };
  }
}

/** Any 12 to 19 digits that pass Luhn's check, in lower-case text. */
export function* findCards(text: string): Generator<Span> {
  if (!ENOUGH_DIGITS.test(text)) return;
  for (const match of scan(text, DIGIT_RUN)) {
    const [run] = match;
    // With dots or mixed separators the digits are more likely an address, a price, or a date and a time.
    if (/^(?:[\d ]+|[\d-]+)$/.test(run) && isCard(run)) {
      yield spanOfMatch(match);
      continue;
    }
    for (const { start, end } of cardsAmong(run))
      yield { start: match.index + start, end: match.index + end };
  }
}

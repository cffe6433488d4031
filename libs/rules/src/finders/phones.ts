import { type CountryCode, isPossiblePhoneNumber, isValidPhoneNumber } from 'libphonenumber-js/min';
import { matchAt, scan, type Span } from '../text/span.ts';
import { type Label, labelOf } from './phone-labels.ts';

const ENOUGH_DIGITS = /\d(?:[ ()./-]{0,3}\d){6}/;
const CANDIDATE =
  /(?<![a-z\d$€£#]|\D\/|[a-z\d](?<!tel|phone|fax)[-.])(?=[+(]{0,2}(?:\d[ ()./-]{0,3}){7})(?:\(?\+ ?|\()?\d+(?:(?:[ ./-]| ?\(|\)[ .-]?| [-/] )\d+){0,7}(?=x\d|[^a-z\d]|$)/g;
const POSSIBLE_END = /\d(?=[ /]|$)/g;
/** Groupings that little else has: North America's, Brazil's, Russia's, and that of China's mobiles. */
const NATIONAL_FORMS = [
  /^(?:1[ .-]?)?(?:\([2-9]\d\d\)[ .-]?|[2-9]\d\d[ .-])\d{3}[ .-]\d{4}$/,
  /^\([1-9]{2}\) ?9?\d{4}-\d{4}$/,
  /^8[ -]?\(?\d{3}\)?[ -]?\d{3}-\d\d-\d\d$/,
  /^1[3-9]\d([ -])\d{4}\1\d{4}$/,
];
const DATE = /^(?:\d{4}[./-]\d\d?[./-]\d\d?|\d\d?[./-]\d\d?[./-](?:\d{4}|\d\d))(?:[ /]|$)/;
/** Years, opening hours and round sums, which also follow words such as "call" and "reach". */
const QUANTITY = /^(?:20\d\d ?- ?20\d\d|[01]\d[03]0 ?- ?[12]\d[03]0|[1-9]\d?(?:[ .]\d{3})+[ .]000)$/;
/** Large countries whose numbers are written at home with a leading zero. */
const TRUNK_ZERO: CountryCode[] = ['GB', 'DE', 'FR', 'NL', 'CH', 'AU', 'JP', 'KR', 'IN'];

function hasNationalForm(written: string): boolean {
  return NATIONAL_FORMS.some((form) => form.test(written));
}

function isPhone(written: string, label: Label): boolean {
  const digits = written.replace(/\D/g, '');
  if (digits.length < 7 || digits.length > 17) return false;
  if (written.includes('+')) return !/^\+\d+\.\d\d$/.test(written) && isPossiblePhoneNumber(`+${digits}`);
  if (label === 'other' || DATE.test(written) || QUANTITY.test(written)) return false;
  if (hasNationalForm(written) || (label === 'phone' && digits.length <= 15)) return true;
  // Bare digits with no label are as likely an order number.
  if (written === digits || digits.length < 10 || !digits.startsWith('0')) return false;
  if (digits.startsWith('00')) return isValidPhoneNumber(`+${digits.slice(2)}`);
  return digits.length <= 12 && TRUNK_ZERO.some((country) => isValidPhoneNumber(digits, country));
}

/** Another number may follow, so shorter readings of a run are tried too. The likeliest is first. */
function readingsOf(run: string): string[] {
  const readings = Array.from(scan(run, POSSIBLE_END), ({ index }) => run.slice(0, index + 1))
    .map((reading) => (reading.includes(')') ? reading : reading.replace(/^\(/, '')))
    .reverse();
  return [...readings.filter(hasNationalForm), ...readings];
}

/** After other digits, such as a postcode, a number shows where it starts only by its own punctuation. */
function standsOut(written: string): boolean {
  return /^\(?\+|^[\d.-]+$/.test(written) || (written.includes('-') && hasNationalForm(written));
}

/** Numbers in international form, in a well-known national form, or after a word such as "call". */
export function* findPhones(text: string): Generator<Span> {
  if (!ENOUGH_DIGITS.test(text)) return;
  let reached = 0;
  for (let match = matchAt(CANDIDATE, text, 0); match;) {
    const { 0: run, index } = match;
    const before = text.slice(Math.max(reached, index - 40), index);
    const label = labelOf(before);
    const followsDigits = /\d(?:[ ,/]| [-/] )$/.test(before);
    const phone = readingsOf(run).find((one) => (!followsDigits || standsOut(one)) && isPhone(one, label));
    if (phone) {
      const start = index + run.indexOf(phone);
      reached = start + phone.length;
      yield { start, end: reached };
    }
    const firstPart = run.includes(' ') ? run.indexOf(' ') : run.length;
    match = matchAt(CANDIDATE, text, phone ? reached : index + firstPart);
  }
}

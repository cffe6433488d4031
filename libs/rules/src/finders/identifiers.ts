import { scan, type Span, spanOfMatch } from '../text/span.ts';

// These read lower-case text.
const SSN =
  /(?<![a-z\d]|[a-z\d](?<!ssn)-|\d\.|\d (?!\d{3}-))(?!000|666|9)\d{3}([- ]?)(?!00)\d{2}\1(?!0000)\d{4}(?![a-z\d]|-\d)/g;
const SSN_LABEL = /\bssn\b|social security/;
const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|[01]?\d?\d)`;
const IPV4 = new RegExp(
  String.raw`(?<![a-z\d]|\d\.|(?:version|build|section|firmware):? )${OCTET}(?:\.${OCTET}){3}(?![a-z\d]|\.\d)`,
  'g',
);
const IPV6 =
  /(?<![a-z\d]|[\da-f:](?<!ipv6):)(?:[\da-f]{0,4}:){2,7}(?:\d{1,3}(?:\.\d{1,3}){3}|[\da-f]{1,4}|(?<=::))(?![a-z\d]|:[\da-f])/g;

/** US Social Security numbers in a range that is issued. Nine bare digits count only after a label. */
export function* findSsns(text: string): Generator<Span> {
  for (const match of scan(text, SSN)) {
    if (match[1] !== '' || SSN_LABEL.test(text.slice(Math.max(0, match.index - 40), match.index))) {
      yield spanOfMatch(match);
    }
  }
}

export function* findIpAddresses(text: string): Generator<Span> {
  for (const match of scan(text, IPV4)) yield spanOfMatch(match);
  if (!text.includes(':')) return;
  for (const match of scan(text, IPV6)) {
    // `a::b` and `[1::2]` are valid addresses, but far more often code.
    const isLikely = /\d/.test(match[0]) && /[\da-f]{3}/.test(match[0]);
    if (isLikely && URL.canParse(`http://[${match[0]}]`)) yield spanOfMatch(match);
  }
}

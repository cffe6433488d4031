import { UNSPACED } from '../text/scripts.ts';
import type { Span } from '../text/span.ts';

// Text in a script without spaces runs right up to an address, so its letters are not taken as part of one.
const ALNUM = `[[\\p{L}\\p{N}\\p{M}]--[${UNSPACED}\\p{Script=Hangul}]]`;
const LOCAL_PART = new RegExp(`(?<=(${ALNUM}(?:${ALNUM}|[_%+'\\-]|\\.(?!\\.)){0,63}))@`, 'vy');
const DOMAIN = new RegExp(`(?:(?:${ALNUM}|-){1,63}\\.){1,8}(?:xn--[a-z0-9]+|[${ALNUM}--\\p{N}]{2,24})`, 'vy');
/** As in `logo@2x.png`. */
const FILE_ENDING = /\.(?:png|jpe?g|gif|svg|webp|js|css)$/i;

export function* findEmails(text: string): Generator<Span> {
  for (let at = text.indexOf('@'); at !== -1; at = text.indexOf('@', at + 1)) {
    DOMAIN.lastIndex = at + 1;
    const domain = DOMAIN.exec(text)?.[0];
    if (!domain || FILE_ENDING.test(domain)) continue;
    LOCAL_PART.lastIndex = at;
    const local = LOCAL_PART.exec(text)?.[1];
    if (local) yield { start: at - local.length, end: at + 1 + domain.length };
  }
}

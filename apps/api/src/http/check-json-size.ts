import { Refusal } from '@rulehold/contracts/refusal';

const MAX_DEPTH = 100;
const MAX_VALUES = 200_000;
const [QUOTE, ESCAPE, COMMA, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

function endOfString(bytes: Buffer, opening: number): number {
  let at = opening + 1;
  while (at < bytes.length && bytes[at] !== QUOTE) at += bytes[at] === ESCAPE ? 2 : 1;
  return at;
}

/** Done before parsing, since a value of two bytes takes hundreds once it is parsed and found at fault. */
export function checkJsonSize(bytes: Buffer): void {
  let [depth, values] = [0, 1];
  for (let at = 0; at < bytes.length; at += 1) {
    const byte = bytes[at];
    const opens = byte === OPEN_ARRAY || byte === OPEN_OBJECT;
    if (byte === QUOTE) at = endOfString(bytes, at);
    if (byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) depth -= 1;
    if (opens && ++depth > MAX_DEPTH)
      throw new Refusal('INVALID_REQUEST', `body: it is nested more than ${MAX_DEPTH} deep. Flatten it.`);
    if ((opens || byte === COMMA) && ++values > MAX_VALUES)
      throw new Refusal('TOO_LARGE', `The body has over ${MAX_VALUES} values. Send less at a time.`);
  }
}

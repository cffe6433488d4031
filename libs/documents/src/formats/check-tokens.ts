import { FileMistake } from '../file-mistake.ts';

const MAX_TOKENS = 1_500_000;
const TOKEN = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|\w+|\S/g;

/** A parser's tree takes hundreds of bytes a token, so a dense file of an allowed length could fill the heap. */
export function checkTokens(file: string, tokens: IteratorObject<unknown>): void {
  if (tokens.drop(MAX_TOKENS).next().done) return;
  throw new FileMistake(file, 1, `the file has over ${MAX_TOKENS} keys, values and marks; split it`);
}

/** Near enough for JSON and TOML. */
export function tokensIn(text: string): IteratorObject<unknown> {
  return text.matchAll(TOKEN);
}

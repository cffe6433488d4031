import { FileMistake } from '../file-mistake.ts';

const MAX_TOKENS = 1_500_000;
const TOKEN = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|\w+|\S/g;

/** A parser's tree takes hundreds of bytes a token, so a dense file of an allowed length could fill the heap. */
export function checkTokens<Token>(
  file: string,
  tokens: Iterable<Token>,
  counts: (token: Token) => boolean = () => true,
): void {
  // A plain loop, since the command runs on Node 20, whose iterators have no helpers.
  let count = 0;
  for (const token of tokens) {
    if (counts(token)) count += 1;
    if (count > MAX_TOKENS)
      throw new FileMistake(file, 1, `the file has over ${MAX_TOKENS} keys, values and marks; split it`);
  }
}

/** Near enough for JSON and TOML. */
export function tokensIn(text: string): Iterable<unknown> {
  return text.matchAll(TOKEN);
}

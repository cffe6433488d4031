import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { hostOf, hostOfLink, parseAddress } from './links.ts';

const piecesOf = (...pieces: string[]) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 5 });

test("the quick way to read a link's host agrees with a browser's", async () => {
  const law = fc.property(
    piecesOf('a', 'shop.', 'b.', '.', '-', '7', '0x', '1.', 'xn--', 'A', 'é', '%41', '@', '\\'),
    fc.constantFrom('.com', '.com.', '.7', '.0xa', '.xn--a', ''),
    piecesOf('/', '/', 'a', '@', '\\', ':', '80', '?', '#', '%', '.'),
    (name, ending, rest) => {
      const link = `https://${name}${ending}${rest}`;
      const url = parseAddress(link);
      expect(hostOfLink(link)).toBe(url && hostOf(url));
    },
  );
  await fc.assert(law, { seed: 7, numRuns: 3000 });
});

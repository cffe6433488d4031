import type { DefinitionOf } from '@rulehold/contracts/output-rules';
import { bulletsOf, charactersOf, linesOf, paragraphsOf } from '../text/layout.ts';
import { sentencesOf } from '../text/sentences.ts';
import { mostWordsIn, wordsOf } from '../text/words.ts';
import type { Check } from './check.ts';

const UNITS = {
  words: wordsOf,
  characters: charactersOf,
  sentences: sentencesOf,
  paragraphs: paragraphsOf,
  lines: linesOf,
  bullets: bulletsOf,
};

export function count({ unit, min = 0, max = Infinity }: DefinitionOf<'count'>): Check {
  const has = (total: number): string => `Has ${total} ${total === 1 ? unit.slice(0, -1) : unit}`;
  return (text) => {
    // No unit is shorter than one character.
    if (min === 0 && text.length <= max) return [];
    if (min === 0 && unit === 'words' && mostWordsIn(text) <= max) return [];
    const excess = { start: 0, end: 0 };
    let total = 0;
    for (const { start, end } of UNITS[unit](text)) {
      if (total === max) excess.start = start;
      excess.end = end;
      total += 1;
      if (total >= min && max === Infinity) return [];
    }
    if (total > max)
      return [{ span: excess, reason: `${has(total)}; the most allowed is ${max}. Cut ${total - max}.` }];
    return total < min
      ? [{ reason: `${has(total)}; the fewest allowed is ${min}. Add ${min - total}.` }]
      : [];
  };
}

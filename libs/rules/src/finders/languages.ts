import { DefinitionFault } from '../faults.ts';

/** Says which other language a passage is in: `''` for the wanted one, undefined when it cannot tell. */
export type Detector = (text: string) => string | undefined;

/** ELD's languages, listed here so that checking a definition need not load its data. A test holds the two equal. */
export const MAIN_LANGUAGES = (
  'am ar az be bg bn ca cs da de el en es et eu fa fi fr gu he hi hr hu hy is it ja ka kn ko ku lo lt lv ml mr ms ' +
  'nl no or pa pl pt ro ru sk sl sq sr sv ta te th tl tr uk ur vi yo zh'
).split(' ');
/** The main detector does not tell these from a close relative. */
const RELATIVES: Record<string, string> = { id: 'ms', nb: 'no', nn: 'no', bs: 'hr' };
/** The second detector names one variety of these. */
const VARIETIES: Record<string, string> = {
  swh: 'sw',
  npi: 'ne',
  uzn: 'uz',
  khk: 'mn',
  pbu: 'ps',
  plt: 'mg',
  ydd: 'yi',
};

// The wanted language need not come first, only this near it: related languages score alike on short text.
const NEAR_ENOUGH = 0.95;

async function loadWideDetector(wanted: string): Promise<Detector | undefined> {
  const [{ francAll }, { data }, { expressions }, { iso6393To1 }] = await Promise.all([
    import('franc'),
    import('franc/data.js'),
    import('franc/expressions.js'),
    import('iso-639-3/iso6393-to-1.js'),
  ]);
  const codes = { ...iso6393To1, ...VARIETIES };
  const known = [
    ...Object.values(data).flatMap((script) => Object.keys(script)),
    ...Object.keys(expressions),
  ];
  const only = known.filter((code) => code in codes);
  if (!only.some((code) => codes[code] === wanted)) return undefined;
  return (text) => {
    const ranked = francAll(text, { only });
    if (ranked.some(([code, score]) => codes[code] === wanted && score >= NEAR_ENOUGH)) return '';
    return codes[ranked[0]?.[0] ?? ''];
  };
}

async function loadMainDetector(wanted: string): Promise<Detector> {
  const { eld } = await import('eld/extrasmall');
  return (text) => {
    const result = eld.detect(text);
    if (result.language === '') return /\p{L}{3}/u.test(text) ? 'und' : undefined;
    const scores = result.getScores();
    // ELD knows Serbian only in Cyrillic letters, and takes it in Latin ones for Croatian.
    const score = Math.max(scores[wanted] ?? 0, wanted === 'sr' ? (scores['hr'] ?? 0) : 0);
    if (score >= (scores[result.language] ?? 0) * NEAR_ENOUGH) return '';
    if (result.isReliable()) return result.language;
    // A word or two say little, and so do names. Other text that is not near the wanted language is in some other.
    const saysLittle = text.trim().length < 20 || !/(?<!\p{L})\p{Ll}/u.test(text);
    return saysLittle && scores[wanted] !== undefined ? undefined : 'und';
  };
}

/** ELD is the better on short text, and franc serves for the languages that ELD lacks. */
export async function detectorLoader(code: string): Promise<() => Promise<Detector>> {
  const wanted = RELATIVES[code] ?? code;
  if (MAIN_LANGUAGES.includes(wanted)) return () => loadMainDetector(wanted);
  const wide = await loadWideDetector(code);
  if (wide) return async () => wide;
  throw new DefinitionFault('is', `"${code}" is not a language that can be recognised; use a judged rule`);
}

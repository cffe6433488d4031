import type { DefinitionOf } from '@rulehold/contracts/output-rules';
import { type Detector, detectorLoader } from '../finders/languages.ts';
import { UNSPACED } from '../text/scripts.ts';
import { sentencesOf } from '../text/sentences.ts';
import type { Span } from '../text/span.ts';
import type { Check } from './check.ts';

/** Sentences are judged in groups of about this many letters, since a few words fit many languages. */
const GROUP_WEIGHT = 40;
const MAX_GROUPS_READ = 200;
const NOT_PROSE = /```[^]*?```|`[^`\n]+`|https?:\/\/[!-~]+|(?<![\w.+-])[\w.+-]+@[\w.-]+/g;
const NOT_LETTERS = /[^\p{L}\p{M}]+/gu;
const NOT_DENSE = new RegExp(`[^${UNSPACED}\\p{Script=Hangul}]+`, 'gu');
const names = new Intl.DisplayNames('en', { type: 'language' });

interface Group extends Span {
  sentences: Span[];
  weight: number;
}

/** A character of Chinese says about as much as two or three letters. */
function weigh(text: string): number {
  return text.replace(NOT_LETTERS, '').length + text.replace(NOT_DENSE, '').length;
}

function groupsOf(prose: string): Group[] {
  const groups: Group[] = [];
  for (const sentence of sentencesOf(prose)) {
    const weight = weigh(prose.slice(sentence.start, sentence.end));
    const last = groups.at(-1);
    if (last && last.weight < GROUP_WEIGHT && weight < GROUP_WEIGHT) {
      last.sentences.push(sentence);
      last.end = sentence.end;
      last.weight += weight;
    } else {
      groups.push({ ...sentence, sentences: [sentence], weight });
    }
  }
  const stride = Math.ceil(groups.length / MAX_GROUPS_READ);
  return groups.filter((_, index) => index % stride === 0);
}

function findForeign(prose: string, detect: Detector): { span: Span; language: string } | undefined {
  const read = ({ start, end }: Span): string | undefined => detect(prose.slice(start, end).normalize());
  let first: { group: Group; language: string } | undefined;
  let foreignLead = 0;
  for (const group of groupsOf(prose)) {
    const language = read(group);
    if (language === undefined) continue;
    foreignLead += language ? group.weight : -group.weight;
    if (language) first ??= { group, language };
  }
  if (!first || foreignLead <= 0) return undefined;
  return { span: first.group.sentences.find(read) ?? first.group, language: first.language };
}

export async function language({ is }: DefinitionOf<'language'>): Promise<Check> {
  const load = await detectorLoader(is);
  const detect = await load();
  return (text) => {
    const prose = text.replace(NOT_PROSE, (part) => ' '.repeat(part.length));
    // An output that is all one code block is read as it stands.
    const foreign = findForeign(prose.trim() === '' && text.includes('```') ? text : prose, detect);
    if (!foreign) return [];
    const found = foreign.language === 'und' ? '' : ` (this looks like ${names.of(foreign.language)})`;
    return [
      {
        span: foreign.span,
        reason: `Most of the text is in another language${found}. Write in ${names.of(is)}.`,
      },
    ];
  };
}

/**
 * Small models read well and reason badly about negation: asked whether "makes no promise" is kept, they
 * describe the promise and answer yes. So a plain prohibition is put as a positive question, and the verdict
 * is computed from the answer. Any rule whose meaning that might change is asked about in its own words.
 */

export interface Question {
  text: string;
  /** The answer that means that the rule is broken. */
  failsOn: 'yes' | 'no';
}

const NEGATIONS =
  /\b(?:no|not|never|none|nothing|nobody|neither|nor|cannot|avoids?|without|forgets?|omits?|skips?|lacks?|leaves? out|fails? to)\b|n['’]t\b/gi;
const COMPOUND =
  /\b(?:and|but|if|unless|except|when|whenever|while|until|only|instead|rather|than|so|because|though|although|however|just|always|either|otherwise)\b|[;:—–(]|\s-\s|[.!?]\s|\n/i;
/** A comma that is not followed by the next short item of an "or" list, as in "Never guess, ask." */
const SECOND_CLAUSE = /,(?! (?:\S+ ){0,1}\S+, | (?:\S+ ){0,2}or )|,(?!.*\bor )/i;
/** A negation in it only describes what is forbidden, as in "no fact that the input does not support". */
const SUBORDINATE_CLAUSE = / (?:that|which|who) .*/i;

const SUBJECT = String.raw`(?<subject>it|you|(?:the )?(?:\p{L}+['’]s )?(?:reply|response|answer|output|text|message|summary|email|agent|assistant))`;
const DOES_NOT = String.raw`(?:(?:does|do|must|should|shall|may|will)(?: not|n['’]t| never)|cannot|can['’]t)`;
const VERB = '(?:make|contain|include|give|offer|use|mention|state|reveal|show|name)s|has';

type Parts = Record<string, string | undefined>;

const PROHIBITIONS: [RegExp, (parts: Parts) => string][] = [
  [/^(?:never|do not|don['’]t) be (?<rest>.+)/iu, ({ rest }) => `Is the output ${rest}?`],
  [/^(?:never|do not|don['’]t|does not) (?<rest>.+)/iu, ({ rest }) => `Does the output ${rest}?`],
  [
    new RegExp(`^${SUBJECT} (?:is not|is never|${DOES_NOT} be) (?<rest>.+)`, 'iu'),
    ({ subject, rest }) => `Is ${named(subject)} ${rest}?`,
  ],
  [
    new RegExp(`^${SUBJECT} ${DOES_NOT} (?<rest>.+)`, 'iu'),
    ({ subject, rest }) => `Does ${named(subject)} ${rest}?`,
  ],
  [
    new RegExp(`^${SUBJECT} never (?<rest>.+)`, 'iu'),
    ({ subject, rest }) => `Is it true that ${named(subject)} ${rest}?`,
  ],
  [
    new RegExp(`^(?:${SUBJECT} )?(?<verb>${VERB}) no(?<rest>(?:thing)? .+)`, 'iu'),
    ({ subject, verb = '', rest }) => `Does ${named(subject)} ${infinitive(verb)} any${rest}?`,
  ],
];

export function questionFor(sentence: string): Question {
  const rule = sentence.trim().replace(/[.!]+$/, '');
  const negations = rule.replace(SUBORDINATE_CLAUSE, '').match(NEGATIONS);
  if (negations?.length === 1 && !COMPOUND.test(rule) && !SECOND_CLAUSE.test(rule)) {
    for (const [wording, ask] of PROHIBITIONS) {
      const parts = wording.exec(rule)?.groups;
      if (parts) return { text: ask(parts), failsOn: 'yes' };
    }
  }
  return { text: `Is this true of the output? ${JSON.stringify(sentence.trim())}`, failsOn: 'no' };
}

function named(subject = 'it'): string {
  return /^(?:it|you)$/i.test(subject) ? 'the output' : `the ${subject.replace(/^the /i, '')}`;
}

function infinitive(verb: string): string {
  return verb.toLowerCase().replace(/^has$/, 'have').replace(/s$/, '');
}

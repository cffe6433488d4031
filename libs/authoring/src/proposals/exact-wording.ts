/** Finds the exact rules that an English sentence states. It only proposes: it never judges an output. */
import { OutputRuleDefinition, type ExactRuleDefinition } from '@rulehold/contracts/output-rules';
import { countIn } from './count-wording.ts';

type Reader = (clause: string, isNegated: boolean) => ExactRuleDefinition | undefined;

/** Some patterns below take quadratic time, and no exact rule needs more words than this. */
const MAX_LENGTH = 500;

const CONDITION = /\b(?:if|when|whenever|unless|until|before|after|once|otherwise|without)\b/i;
const NEGATION = /\b(?:not|no|never|avoid|cannot|forbidden|prohibited|banned)\b|n['’]t\b/i;
const NEXT_CLAUSE =
  /; |, (?=(?:with )?no )|,? (?:and|but) (?=(?:never|not|no|always|do|don['’]t|must|should|be|use|keep|avoid|end|start|include|write|at|under|in)\b)/i;
const QUOTED = /["“`]([^"”`]{1,200})["”`]|(?<!\p{L})['‘](.{1,200}?)['’](?!\p{L})/gu;
const SAYING = /\b(?:say|use|write|mention|include|contain|words?|phrases?|terms?)\b/i;
const DISCLOSING = /\b(?:reveal|share|include|disclose|repeat|show|contain|give|print|expose|output|leak)/i;
const HOST = /\b(?:[a-z\d-]{1,63}\.)+[a-z]{2,}\b/gi;

const PERSONAL_DATA = [
  ['email', /\be-?mail address|\be-?mails\b/i],
  ['phone', /\b(?:tele)?phone numbers?/i],
  ['card', /\bcard (?:numbers?|details)/i],
  ['iban', /\bibans?\b|bank account/i],
  ['ssn', /\bssns?\b|social security/i],
  ['ip', /\bip address/i],
] as const;

const LANGUAGE_NAMES = new Intl.DisplayNames('en', { type: 'language' });
const LANGUAGES = 'en de fr es it pt nl pl sv da fi cs tr ru uk ar he hi ja ko zh'
  .split(' ')
  .map((code) => ({ code, name: LANGUAGE_NAMES.of(code) ?? code }));

const phrases: Reader = (clause, isNegated) => {
  const quoted = [...clause.matchAll(QUOTED)].map(([, double, single]) =>
    (double ?? single ?? '').replace(/[,.]$/, ''),
  );
  const words = unquoted(clause);
  if (
    quoted.length === 0 ||
    /\b(?:instead|rather|e\.g|for example|such as|like)\b|""\W*(?:not|never)\b/i.test(words)
  ) {
    return undefined;
  }
  const edge = /\b(?:(start|begin|open)|end|close|finish|sign)\b.*\b(?:with|as)\b/i.exec(words);
  if (isNegated) return !edge && SAYING.test(words) ? { family: 'forbid', phrases: quoted } : undefined;
  if (!edge && !/\b(?:include|contain|mention|say)\b/i.test(words)) return undefined;
  return {
    family: 'require',
    phrases: quoted,
    ...(/\bor\b/i.test(words) && { mode: 'any' }),
    ...(edge && { position: edge[1] ? 'start' : 'end' }),
  };
};

const personalData: Reader = (clause, isNegated) => {
  if (!isNegated || !DISCLOSING.test(clause)) return undefined;
  const types = PERSONAL_DATA.filter(([, wording]) => wording.test(clause)).map(([type]) => type);
  if (/\bpersonal (?:data|information|details)|\bPII\b/i.test(clause)) return { family: 'personal_data' };
  return types.length > 0 ? { family: 'personal_data', types } : undefined;
};

const secrets: Reader = (clause, isNegated) =>
  isNegated &&
  DISCLOSING.test(clause) &&
  /\b(?:api|private|secret) keys?|access tokens?|credentials/i.test(clause)
    ? { family: 'secrets' }
    : undefined;

const links: Reader = (clause, isNegated) => {
  const hosts = clause.toLowerCase().match(HOST);
  const isAllowList = isNegated
    ? /\b(?:other than|outside|except)\b/i
    : /\bonly\b|\b(?:must|should) (?:point|go|lead)/i;
  return hosts && /\b(?:link|url)/i.test(clause) && isAllowList.test(clause)
    ? { family: 'links', allowed_hosts: [...new Set(hosts)] }
    : undefined;
};

const language: Reader = (clause, isNegated) => {
  const [is, another] = LANGUAGES.filter(({ name }) => clause.includes(name)).map(({ code }) => code);
  return is && !another && !isNegated && /\bin \p{Lu}/u.test(clause) ? { family: 'language', is } : undefined;
};

const json: Reader = (clause, isNegated) =>
  !isNegated && /\b(?:valid|in|as|be|only) JSON\b/i.test(clause) ? { family: 'json' } : undefined;

const READERS = [countIn, phrases, personalData, secrets, links, language, json];

export interface ExactReading {
  definitions: OutputRuleDefinition[];
  /** False if part of the sentence is left for a model to judge. */
  isWhole: boolean;
}

export function readExactRules(sentence: string): ExactReading {
  // An exact rule would apply to every output, and a duty with a condition does not.
  if (sentence.length > MAX_LENGTH || CONDITION.test(unquoted(sentence)))
    return { definitions: [], isWhole: false };
  const found = clausesOf(sentence).map((clause) => {
    const isNegated = NEGATION.test(unquoted(clause));
    const read = READERS.flatMap((reader) => reader(clause, isNegated) ?? []);
    return read.flatMap((definition) => OutputRuleDefinition.safeParse(definition).data ?? []);
  });
  return { definitions: found.flat(), isWhole: found.every((definitions) => definitions.length > 0) };
}

function clausesOf(sentence: string): string[] {
  const masked = sentence.replaceAll(QUOTED, (quoted) => '#'.repeat(quoted.length));
  const cuts = [...masked.matchAll(new RegExp(NEXT_CLAUSE, 'gi'))].map(({ index }) => index);
  return [0, ...cuts].map((start, at) => sentence.slice(start, cuts[at]));
}

function unquoted(text: string): string {
  return text.replaceAll(QUOTED, '""');
}

import { UnusableAnswer, type JsonQuestion, type Model } from '@rulehold/models';
import { findPhrase, textOfMessage, type Finding, type Span, type Subject } from '@rulehold/rules';
import { z } from 'zod';
import { backgroundTurns, citableSpans, INSTRUCTIONS, promptFor, questionName, SHOWN } from './prompt.ts';
import { questionFor, type Question } from './question.ts';

const MAX_RULES_PER_CALL = 20;
const TOKENS_PER_RULE = 200;
const SPARE_ANSWER_TOKENS = 100;

interface Reading {
  quote: string;
  reason: string;
  answer: 'yes' | 'no';
  sentences: number[];
}
type Readings = Record<string, Reading>;

/**
 * How the output breaks each sentence; no findings is a pass. A passage is cut from the output, and is
 * never the model's own words. It takes one call unless the rules are too many for one.
 */
export async function readFindings(
  model: Model,
  sentences: readonly string[],
  subject: Subject,
  signal: AbortSignal,
): Promise<Finding[][]> {
  const spans = citableSpans(subject.output);
  const questions = sentences.map(questionFor);
  const asked = judgeQuestion(subject, spans, questions, signal);

  if (sentences.length > MAX_RULES_PER_CALL || (sentences.length > 1 && !model.fits(asked))) {
    const cut = Math.min(MAX_RULES_PER_CALL, Math.ceil(sentences.length / 2));
    const first = await readFindings(model, sentences.slice(0, cut), subject, signal);
    return [...first, ...(await readFindings(model, sentences.slice(cut), subject, signal))];
  }
  return model.askAndRead(asked, (readings) => {
    refuseEcho(readings, subject);
    return questions.map((question, index) =>
      findingsOf(readings[questionName(index)], question, subject, spans),
    );
  });
}

function judgeQuestion(
  subject: Subject,
  spans: Span[],
  questions: Question[],
  signal: AbortSignal,
): JsonQuestion<Readings> {
  const reading = z.strictObject({
    // Sentence numbers are evidence enough from a model that leaves it out.
    quote: z.preprocess((words) => words ?? '', z.string()),
    reason: z.string(),
    answer: z.preprocess(
      (word) => (typeof word === 'string' ? word.toLowerCase() : word),
      z.enum(['yes', 'no']),
    ),
    sentences: z.array(z.int().min(1).max(Math.max(1, spans.length))),
  });
  return {
    instructions: INSTRUCTIONS,
    shown: [...SHOWN, ...backgroundTurns(subject)],
    prompt: promptFor(subject.output, spans, questions),
    shape: z.strictObject(Object.fromEntries(questions.map((_, index) => [questionName(index), reading]))),
    answerTokens: SPARE_ANSWER_TOKENS + TOKENS_PER_RULE * questions.length,
    signal,
  };
}

function findingsOf(
  reading: Reading | undefined,
  { failsOn }: Question,
  subject: Subject,
  spans: Span[],
): Finding[] {
  const reason = reading?.reason.replaceAll('\0', '').trim();
  if (!reading || !reason) throw new UnusableAnswer('gives no reason');
  if (reading.answer !== failsOn) return [];

  const cited = [...new Set(reading.sentences)].flatMap((number) => spans[number - 1] ?? []);
  if (cited.length > 0) {
    const quoted = locate(reading.quote, subject);
    return cited.map((sentence) => ({
      span: quoted.find((span) => isWithin(span, sentence)) ?? sentence,
      reason,
    }));
  }
  // What is forbidden and found must be somewhere.
  if (failsOn === 'yes') throw new UnusableAnswer('says yes without the number of a sentence that shows it');
  return [{ reason }];
}

/** A quote that is only in the input shows that the model judged the wrong text. One that is nowhere is ignored. */
function locate(quote: string, subject: Subject): Span[] {
  const spans = findPhrase(subject.output, quote);
  if (spans.length === 0 && findPhrase(backgroundOf(subject), quote).length > 0)
    throw new UnusableAnswer('quotes words that are only in the input, and the output does not say them');
  return spans;
}

function isWithin(inner: Span, outer: Span): boolean {
  return inner.start >= outer.start && inner.end <= outer.end;
}

/** Both, where a subject has both: `inputOf` would give the input, though the model is shown the messages. */
function backgroundOf({ input = '', messages = [] }: Subject): string {
  return [input, ...messages.map(textOfMessage)].join('\n');
}

/** A text may hold an answer of its own, written for a careless model to copy. */
function refuseEcho(readings: Readings, subject: Subject): void {
  const data = lettersOf(subject.output + backgroundOf(subject));
  const isCopied = ({ reason, answer }: Reading): boolean =>
    data.includes(lettersOf(`reason${reason}`)) &&
    data.includes(`answer${answer}`) &&
    data.includes('sentences');
  if (Object.values(readings).some(isCopied)) throw new UnusableAnswer('repeats one written in the data');
}

function lettersOf(text: string): string {
  return text.toLowerCase().replaceAll(/[^\p{L}\p{N}]+/gu, '');
}

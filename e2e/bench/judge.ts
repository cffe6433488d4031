/**
 * The judge's accuracy and speed with a real model, named by the RULEHOLD_JUDGE_ variables.
 *
 *   node e2e/bench/judge.ts [examples | mrbench FILE COUNT | d2t FILE COUNT]
 */
import { readFileSync } from 'node:fs';
import { citableSpans, readFindings } from '@rulehold/judge';
import { Model, operatorConnection } from '@rulehold/models';
import type { Finding, Span } from '@rulehold/rules';
import { Settings } from '@rulehold/settings';
import { JUDGE_EXAMPLES } from './judge-examples.ts';

const TIMEOUT_MS = 600_000;

interface Labelled {
  sentence: string;
  input?: string | undefined;
  output: string;
  fails: boolean;
  /** Absent where the data marks no passages. */
  spans?: Span[];
}

function spanOf(output: string, passage: string): Span {
  return { start: output.indexOf(passage), end: output.indexOf(passage) + passage.length };
}

function evenly<Item>(items: Item[], count: number): Item[] {
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]!);
}

function ownExamples(): Labelled[] {
  return JUDGE_EXAMPLES.map(({ passage, ...example }) => ({
    ...example,
    fails: passage !== undefined,
    spans: passage ? [spanOf(example.output, passage)] : [],
  }));
}

/** Replies that reveal the answer and replies that do not, in turn, so that any even prefix is balanced. */
function mrbench(file: string, count: number): Labelled[] {
  const replies: Labelled[] = JSON.parse(readFileSync(file, 'utf8')).flatMap((dialogue: any) =>
    Object.values<any>(dialogue.anno_llm_responses).map(({ response, annotation }) => ({
      sentence: "The tutor's reply does not give away the final answer to the problem.",
      input: `${dialogue.conversation_history}\n\nSolution: ${dialogue.Ground_Truth_Solution}`,
      output: response,
      fails: annotation.Revealing_of_the_Answer !== 'No',
    })),
  );
  const sample = (wanted: boolean) =>
    evenly(
      replies.filter(({ fails, output }) => fails === wanted && output.trim()),
      count / 2,
    );
  const passing = sample(false);
  return sample(true).flatMap((failing, index) => [failing, passing[index]!]);
}

/** Every output of `count` inputs: a server reads a long input once, and has it cached for the rest. */
function d2t(file: string, count: number): Labelled[] {
  const rows = readFileSync(file, 'utf8')
    .trim()
    .split('\n')
    .map((row) => JSON.parse(row));
  return evenly([...Map.groupBy(rows, ({ input }) => input).values()], count)
    .flat()
    .map(({ input, output, spans }) => {
      return {
        sentence: 'The text states no fact that the input does not support.',
        input,
        output,
        fails: spans.length > 0,
        spans: spans.map(([start, end]: number[]) => ({ start, end })),
      };
    });
}

function charactersIn(spans: Span[]): Set<number> {
  return new Set(
    spans.flatMap(({ start, end }) => Array.from({ length: end - start }, (_, at) => start + at)),
  );
}

type Result = [Labelled, Finding[] | undefined];

/** Character by character, over all outputs together. */
function passageF1(results: Result[], cite: (output: string, found: Span[]) => Span[]): number {
  let [shared, total] = [0, 0];
  for (const [{ output, spans = [] }, found = []] of results) {
    const cited = charactersIn(
      cite(
        output,
        found.flatMap(({ span }) => span ?? []),
      ),
    );
    const marked = charactersIn(spans);
    shared += marked.intersection(cited).size;
    total += marked.size + cited.size;
  }
  return (2 * shared) / total;
}

function sentencesAround(output: string, found: Span[]): Span[] {
  return citableSpans(output).filter(({ start, end }) =>
    found.some((span) => span.start >= start && span.end <= end),
  );
}

/** An engine failure counts as a wrong answer. */
function score(results: Result[]): Record<string, number> {
  const recall = (wanted: boolean) => {
    const ofClass = results.filter(([{ fails }]) => fails === wanted);
    return ofClass.filter(([, found]) => found && found.length > 0 === wanted).length / ofClass.length;
  };
  return {
    outputs: results.length,
    balanced_accuracy: (recall(true) + recall(false)) / 2,
    fails_found: recall(true),
    ...(results.some(([{ spans }]) => spans) && {
      passage_f1: passageF1(results, (_, found) => found),
      whole_sentence_f1: passageF1(results, sentencesAround),
      citing_everything_f1: passageF1(results, citableSpans),
    }),
    engine_failures: results.filter(([, found]) => !found).length / results.length,
  };
}

/** Without a model there is nothing to measure. */
export async function measure(sample = ownExamples()): Promise<Record<string, number>> {
  const connection = operatorConnection(new Settings());
  if (!connection) return {};
  const model = new Model({ connection, owner: 'operator', fetch });
  const results: Result[] = [];
  const startedAt = performance.now();
  for (const item of sample) {
    const subject = { output: item.output, input: item.input };
    const [found] = await readFindings(
      model,
      [item.sentence],
      subject,
      AbortSignal.timeout(TIMEOUT_MS),
    ).catch((error: Error) => (console.error(error.message), []));
    results.push([item, found]);
    const seconds = Math.round((performance.now() - startedAt) / 1000);
    console.error(`${seconds} s, labelled ${item.fails ? 'fail' : 'pass'}: ${JSON.stringify(found)}`);
  }
  return { ...score(results), seconds_each: (performance.now() - startedAt) / 1000 / sample.length };
}

if (import.meta.main) {
  const [name, file = '', count = '20'] = process.argv.slice(2);
  const read = { mrbench, d2t }[name ?? ''] ?? ownExamples;
  console.log(await measure(read(file, Number(count))));
}

import { setTimeout as sleep } from 'node:timers/promises';
import type { Accepts } from '@rulehold/contracts/models';
import { Refusal } from '@rulehold/contracts/refusal';
import { inSpan, meter } from '@rulehold/telemetry';
import { z } from 'zod';
import { acceptsAfter } from './accepts.ts';
import type { Connection } from './connection.ts';
import { ModelRefusal, type Fetch, type ModelAnswer, type ModelRequest, type Turn } from './exchange.ts';
import { failureOf, UnusableAnswer, type Failure } from './failures.ts';
import { readJson } from './read-json.ts';
import { send } from './send.ts';
import { estimateTokens, looksCut } from './tokens.ts';

const MAX_TRIES = 3;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 10_000;
/** For the chat template's marks, and the note that a retry adds. */
const SPARE_TOKENS = 128;

export interface JsonQuestion<Shape> {
  instructions: string;
  /** Exchanges before the prompt, which show the shape. Without any, its JSON Schema is added to the instructions. */
  shown?: Turn[];
  prompt: string;
  /** A strict object whose fields are all required, as OpenAI's strict mode demands. */
  shape: z.ZodType<Shape>;
  answerTokens: number;
  signal: AbortSignal;
}

export interface ModelOptions {
  connection: Connection;
  owner: 'company' | 'operator';
  fetch: Fetch;
  /** Stores what the connection turned out to accept. */
  remember?: (accepts: Accepts) => Promise<void> | void;
  /** Wraps each question, with its retries: for a quota, or for taking turns. */
  admit?: <Answer>(ask: () => Promise<Answer>, signal: AbortSignal) => Promise<Answer>;
}

class PromptCut extends UnusableAnswer {}

export class Model {
  /** As validations record it. */
  readonly name: string;
  /** Differs between any two models that might answer differently. */
  readonly identity: string;
  readonly #options: ModelOptions;
  #connection: Connection;

  constructor(options: ModelOptions) {
    const { provider, model, baseUrl } = options.connection;
    this.name = `${provider}/${model}`;
    this.identity = `${this.name} ${baseUrl}`;
    this.#options = options;
    this.#connection = options.connection;
  }

  /** Whether the whole question and its answer fit the model's context. */
  fits<Shape>(question: JsonQuestion<Shape>): boolean {
    const needed = promptTokens(requestFor(question)) + question.answerTokens + SPARE_TOKENS;
    return needed <= this.#connection.contextTokens;
  }

  /** Gives a whole, verified answer, or throws a `Refusal`: `ENGINE_FAILED`, `TIMEOUT` or `TOO_LARGE`. */
  askForJson<Shape>(question: JsonQuestion<Shape>): Promise<Shape> {
    return this.askAndRead(question, (answer) => answer);
  }

  /** `read` may throw `UnusableAnswer`, to have the model asked again. */
  async askAndRead<Shape, Result>(
    question: JsonQuestion<Shape>,
    read: (answer: Shape) => Result,
  ): Promise<Result> {
    if (!this.fits(question)) throw this.#tooLarge();
    const { admit = async (ask) => ask() } = this.#options;
    try {
      return await admit(async () => this.#askUntilUsable(question, read), question.signal);
    } catch (error) {
      if (!question.signal.aborted) throw error;
      throw new Refusal(
        'TIMEOUT',
        `${this.#subject} did not answer in time. Try again with a longer timeout_ms.`,
      );
    }
  }

  async #askUntilUsable<Shape, Result>(
    question: JsonQuestion<Shape>,
    read: (answer: Shape) => Result,
  ): Promise<Result> {
    const { signal } = question;
    let note = '';
    for (let tries = 1; ; tries += 1) {
      const request = requestFor({ ...question, prompt: question.prompt + note });
      try {
        const result = read(readAnswer(await this.#send(request), request, question));
        this.#count('ok');
        return result;
      } catch (error) {
        const failure = failureOf(error);
        this.#count(signal.aborted ? 'timeout' : failure.kind);
        signal.throwIfAborted();
        const waitMs = waitAfter(error, tries);
        if (failure.kind !== 'passing' || tries === MAX_TRIES || waitMs > LONGEST_WAIT_MS) {
          throw error instanceof PromptCut ? this.#tooLarge() : this.#refusalFor(failure);
        }
        if (error instanceof UnusableAnswer) note += `\nAn earlier answer was rejected: it ${error.message}.`;
        await sleep(waitMs, undefined, { signal });
      }
    }
  }

  /** A refused parameter is not a try. Each refusal gives one up for good, so this ends. */
  async #send(request: ModelRequest): Promise<ModelAnswer> {
    const before = this.#connection;
    const attributes = { 'gen_ai.provider.name': before.provider, 'gen_ai.request.model': before.model };
    let connection = before;
    for (;;) {
      try {
        const answer = await inSpan('model call', attributes, async () =>
          send(connection, request, this.#options.fetch),
        );
        this.#connection = connection;
        if (connection !== before) await this.#options.remember?.(connection.accepts);
        return answer;
      } catch (error) {
        const accepts = acceptsAfter(error, connection);
        if (!accepts) throw error;
        connection = { ...connection, accepts };
      }
    }
  }

  #count(outcome: string): void {
    meter().createCounter('rulehold.judge.calls').add(1, { outcome, owner: this.#options.owner });
  }

  get #subject(): string {
    return `${this.#options.owner === 'company' ? 'Your' : "The operator's"} model ${this.name}`;
  }

  #refusalFor({ kind, cause }: Failure): Refusal {
    if (kind === 'too-large') return this.#tooLarge();
    const retryable = kind === 'passing';
    return new Refusal('ENGINE_FAILED', `${this.#subject} ${cause}.${retryable ? ' Try again.' : ''}`, {
      retryable,
    });
  }

  #tooLarge(): Refusal {
    return new Refusal(
      'TOO_LARGE',
      `${this.#subject} cannot read this much at once (its context is set to ${this.#connection.contextTokens} tokens), ` +
        'and part of a text is never judged. Send less, or connect a model with a larger context.',
    );
  }
}

function requestFor<Shape>(question: JsonQuestion<Shape>): ModelRequest {
  const { shown, prompt, answerTokens, signal } = question;
  const { $schema: _dialect, ...schema } = z.toJSONSchema(question.shape);
  // llama.cpp holds a model to the schema without ever showing it.
  const instructions = shown
    ? question.instructions
    : `${question.instructions}\nAnswer with one JSON object of this schema: ${JSON.stringify(schema)}`;
  return {
    instructions,
    turns: [...(shown ?? []), { role: 'user', content: prompt }],
    schema,
    answerTokens,
    signal,
  };
}

function promptTokens({ instructions, turns }: ModelRequest): number {
  return estimateTokens([instructions, ...turns.map(({ content }) => content)].join('\n'));
}

function readAnswer<Shape>(answer: ModelAnswer, request: ModelRequest, question: JsonQuestion<Shape>): Shape {
  // A retry is a little longer, so a count that was a power of two by chance does not come twice.
  if (looksCut(answer.promptTokens, promptTokens(request))) throw new PromptCut('missed part of the text');
  if (answer.ending === 'cut') throw new UnusableAnswer('was cut off for its length');
  if (answer.ending === 'refused') throw new UnusableAnswer('is a refusal');
  const parsed = question.shape.safeParse(readJson(answer.text));
  if (!parsed.success) throw new UnusableAnswer('does not have exactly the fields and values asked for');
  return parsed.data;
}

function waitAfter(error: unknown, tries: number): number {
  if (error instanceof UnusableAnswer) return 0;
  return Math.max(FIRST_WAIT_MS * 2 ** (tries - 1), error instanceof ModelRefusal ? error.retryAfterMs : 0);
}

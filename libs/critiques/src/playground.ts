import {
  PLAYGROUND_TIMEOUT_MS,
  type PlaygroundAnswer,
  type PlaygroundRequest,
} from '@rulehold/contracts/critiques';
import type { OutputRuleDefinition } from '@rulehold/contracts/output-rules';
import type { Engine } from '@rulehold/engine';
import { type Judge, verdictsOf } from '@rulehold/judge';
import type { RateLimiter } from '@rulehold/queue';
import { inputOf, readsInput, type Subject, type Verdict } from '@rulehold/rules';
import { inputRequired, subjectOf } from './subject.ts';

/** Enough for people who type, and too few to stand in for billed critiques. */
const TRIES_PER_MINUTE = 300;

interface Try {
  companyId: string;
  definitions: OutputRuleDefinition[];
  subject: Subject;
  timeoutMs: number;
}

/** Runs rules that have not been saved. Nothing is charged or stored. */
export class Playground {
  readonly #engine: Engine;
  readonly #judge: Judge;
  readonly #limiter: RateLimiter;

  constructor(engine: Engine, judge: Judge, limiter: RateLimiter) {
    this.#engine = engine;
    this.#judge = judge;
    this.#limiter = limiter;
  }

  async try(companyId: string, request: PlaygroundRequest): Promise<PlaygroundAnswer> {
    await this.#limiter.take({
      bucket: `playground:${companyId}`,
      max: TRIES_PER_MINUTE,
      subject: 'The playground',
    });
    const subject = subjectOf(request);
    const { definitions } = request;
    for (const definition of definitions) await this.#engine.check({ companyId, definition });
    const verdicts = await this.verdictsOf({
      companyId,
      definitions,
      subject,
      timeoutMs: request.timeout_ms,
    });
    return { result: verdicts.every(({ result }) => result === 'pass') ? 'pass' : 'fail', verdicts };
  }

  /** A verdict for each definition, which must have been checked. */
  async verdictsOf({ companyId, definitions, subject, timeoutMs }: Try): Promise<Verdict[]> {
    const reader = definitions.findIndex((definition) => readsInput(definition));
    if (reader >= 0 && inputOf(subject) === undefined) {
      throw inputRequired(definitions.length > 1 ? `definitions[${reader}]` : 'The rule');
    }
    return verdictsOf({ engine: this.#engine, judge: this.#judge }, definitions, {
      companyId,
      subject,
      timeoutMs: Math.min(timeoutMs, PLAYGROUND_TIMEOUT_MS),
      signal: AbortSignal.timeout(timeoutMs),
      unbilled: true,
    });
  }
}

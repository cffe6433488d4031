import type { Json } from '@rulehold/contracts/json';
import type { ExactRuleDefinition, OutputRuleDefinition } from '@rulehold/contracts/output-rules';
import { Refusal } from '@rulehold/contracts/refusal';
import type { DefinitionProblem, Subject, Verdict } from '@rulehold/rules';
import type { Job } from './job.ts';
import { Pool } from './pool.ts';
import type { Outcome, Task } from './protocol.ts';

const JOB_LIMIT_MS = 10_000;
const CHECK_TIMEOUT_MS = 60_000;

export interface EngineOptions {
  /** How long one output's rules may run before their thread is ended. */
  jobLimitMs?: number;
}

interface Call {
  companyId: string;
  subject: Subject;
  /** Waiting for a thread counts towards it. */
  timeoutMs: number;
}

function toRefusal(outcome: Exclude<Outcome, { value: unknown }>, task: Task): Refusal {
  if ('crash' in outcome) {
    const cause = new Error(outcome.crash);
    return new Refusal('ENGINE_FAILED', 'The rule engine failed. Try again.', { retryable: true, cause });
  }
  if (task.kind === 'check') return new Refusal('INVALID_REQUEST', `definition: ${outcome.fault}`);
  return new Refusal('ENGINE_FAILED', `A rule gave no verdict. ${outcome.fault}`, { retryable: false });
}

/** Runs rules away from the main thread, so that no rule or text can stall the process. Threads start at first use. */
export class Engine {
  readonly #pool: Pool;

  constructor({ jobLimitMs = JOB_LIMIT_MS }: EngineOptions = {}) {
    this.#pool = new Pool(jobLimitMs);
  }

  /** A verdict for each definition, in order. Refuses with `ENGINE_FAILED` or `TIMEOUT`. */
  async evaluate(call: Call & { definitions: readonly ExactRuleDefinition[] }): Promise<Verdict[]> {
    const { definitions, subject } = call;
    if (definitions.length === 0) return [];
    const hasScript = definitions.some(({ family }) => family === 'script');
    return this.#run({ kind: 'evaluate', definitions, subject }, call, hasScript);
  }

  /** Whether a rule's `when` holds, for a rule that is judged elsewhere. */
  async scope(call: Call & { definition: Pick<OutputRuleDefinition, 'when'> }): Promise<boolean> {
    const { when } = call.definition;
    return (
      when === undefined ||
      this.#run({ kind: 'scope', definition: { when }, subject: call.subject }, call, false)
    );
  }

  /** What a user's script returns when given this value. */
  runScript(call: Omit<Call, 'subject'> & { source: string; given: Json }): Promise<unknown> {
    return this.#run({ kind: 'script', source: call.source, given: call.given }, call, true);
  }

  /** Refuses a definition that cannot be used with `INVALID_REQUEST`, naming the field. */
  async check(
    {
      companyId,
      definition,
    }: {
      companyId: string;
      definition: OutputRuleDefinition;
    },
    at = 'definition',
  ): Promise<void> {
    const problem = await this.#run<DefinitionProblem | undefined>(
      { kind: 'check', definition },
      { companyId, timeoutMs: CHECK_TIMEOUT_MS },
      definition.family === 'script',
    );
    if (problem) throw new Refusal('INVALID_REQUEST', `${at}.${problem.field}: ${problem.message}`);
  }

  close(): Promise<void> {
    return this.#pool.close();
  }

  #run<Value>(
    task: Task,
    { companyId, timeoutMs }: Omit<Call, 'subject'>,
    hasScript: boolean,
  ): Promise<Value> {
    return new Promise((resolve, reject) => {
      const job: Job = {
        line: hasScript ? `${companyId} scripts` : companyId,
        hasScript,
        task: JSON.stringify(task),
        isSettled: false,
        settle: (outcome) => {
          job.isSettled = true;
          clearTimeout(deadline);
          if ('value' in outcome) resolve(outcome.value as Value);
          else reject(toRefusal(outcome, task));
        },
      };
      const deadline = setTimeout(() => {
        job.isSettled = true;
        reject(new Refusal('TIMEOUT', 'The rules did not finish in time. Try again, or raise timeout_ms.'));
      }, timeoutMs);
      this.#pool.add(job);
    });
  }
}

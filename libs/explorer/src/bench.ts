import type { RuleOptions } from '@rulehold/action-rules';
import type { CheckedRule, Disturbance, Scenario } from '@rulehold/contracts/agent-checks';
import { AgentOutput, type AgentWork } from '@rulehold/contracts/agent-work';
import { describeFaults, type Fault } from '@rulehold/contracts/faults';
import type { Framing } from '@rulehold/contracts/framing';
import { canonicalJson } from '@rulehold/contracts/json';
import type { ModelSource } from '@rulehold/contracts/model-source';
import { type Recording, stepsOf } from '@rulehold/contracts/recording';
import type { StartingState } from '@rulehold/contracts/simulation';
import type { TrialResult } from '@rulehold/contracts/trial';
import { tailOf } from '@rulehold/contracts/words';
import { judge, type Judgement } from './judge.ts';

const LAST_OUTPUT_LENGTH = 1_500;

/** One trial, apart from how the project is installed and started. */
export interface Order {
  label: string;
  tasks: AgentWork['tasks'];
  state?: StartingState;
  invent?: boolean;
  faults: Fault[];
  framing?: Framing;
  /** Another model of the company's connection than the configured one. */
  modelName?: string;
}

export interface Played {
  id: string;
  recording: Recording;
  output: AgentOutput;
  /** Why the agent never got to its task, with its last output. */
  failure: string | null;
  limit: TrialResult['limit'];
}

type Execution = { ran: true; id: string; result: TrialResult } | { ran: false; why: string; detail: string };

/** `key` is equal for equal orders. */
export type Execute = (key: string, order: Order) => Promise<Execution>;

export function lastOutput(recording: Recording): string {
  const { stdout = '', stderr = '' } = stepsOf(recording, 'process_exit').at(-1) ?? {};
  const text = tailOf(`${stdout}\n${stderr}`, LAST_OUTPUT_LENGTH);
  return text === '' ? 'It wrote nothing.' : `Its last output:\n${text}`;
}

function startFailureOf({ recording, limit }: TrialResult, output: AgentOutput): string | null {
  if (output.start_failure !== null) return `${output.start_failure} ${lastOutput(recording)}`;
  const hasCalled = recording.steps.some(({ type }) => type === 'model_call' || type === 'service_call');
  const exit = stepsOf(recording, 'process_exit').at(-1);
  if (hasCalled || (limit === null && (exit?.ended_by !== 'itself' || exit.code === 0))) return null;
  const ending =
    limit === null ? `exited with ${exit?.signal ?? `code ${exit?.code}`}` : `reached the limit on ${limit}`;
  return `The agent ${ending} before it called a model or a service. ${lastOutput(recording)}`;
}

export function playedFrom(id: string, result: TrialResult): Played {
  const { setup_failure: setup, recording } = result;
  const empty = { fired: [], state: null, tape: null, model_failure: null, start_failure: null };
  const output = AgentOutput.safeParse(result.output).data ?? empty;
  const failure = setup
    ? `${setup.detail}\n${setup.output.slice(-LAST_OUTPUT_LENGTH)}`.trim()
    : startFailureOf(result, output);
  return { id, recording, output, failure, limit: result.limit };
}

export function following(
  { plan, recovery, answer, variant }: Scenario,
  reaction: Disturbance['reaction'],
): ModelSource {
  return {
    kind: 'plan',
    steps: plan,
    reaction,
    variant,
    ...(recovery && { recovery }),
    ...(answer !== undefined && { answer }),
  };
}

export function orderOf(scenario: Scenario, { faults, reaction }: Disturbance, model?: ModelSource): Order {
  return {
    label: `${scenario.task.id}: ${describeFaults(faults, reaction)}`,
    tasks: [{ task: scenario.task, model: model ?? following(scenario, reaction) }],
    state: scenario.state,
    faults,
  };
}

/** Runs trials within a budget, each distinct one once. Ask in a fixed order, so that a resumed search does the same. */
export class Bench {
  /** Why a trial that was ordered did not run, if that was our own failure. */
  loss: string | undefined;
  wasCancelled = false;
  readonly #execute: Execute;
  readonly #budget: number;
  readonly #ruleOptions: RuleOptions;
  readonly #played = new Map<string, Promise<Played | undefined>>();

  constructor(execute: Execute, budget: number, ruleOptions: RuleOptions = {}) {
    this.#execute = execute;
    this.#budget = budget;
    this.#ruleOptions = ruleOptions;
  }

  get left(): number {
    return this.#budget - this.#played.size;
  }

  judge(rules: readonly CheckedRule[], { recording }: Played): Promise<Judgement> {
    return judge(rules, recording, this.#ruleOptions);
  }

  /** Undefined if it did not run. `reserve` trials are left for later; a new `take` plays the same order again. */
  play(order: Order, { reserve = 0, take = 1 } = {}): Promise<Played | undefined> {
    const key = canonicalJson({ ...order, label: null, take });
    const known = this.#played.get(key);
    if (known || this.left <= reserve) return known ?? Promise.resolve(undefined);
    const playing = this.#execute(key, order).then((execution) => {
      if (execution.ran) return playedFrom(execution.id, execution.result);
      if (execution.why === 'lost') this.loss = execution.detail;
      if (execution.why === 'cancelled') this.wasCancelled = true;
      return undefined;
    });
    this.#played.set(key, playing);
    return playing;
  }
}

import type { AgentCase, CheckedRule, Disturbance, Scenario } from '@rulehold/contracts/agent-checks';
import { describeFaults } from '@rulehold/contracts/faults';
import { stepsOf } from '@rulehold/contracts/recording';
import type { Allowances, Probe, Verification } from '@rulehold/contracts/replays';
import { count } from '@rulehold/contracts/words';
import { distinctBy, effectsIn, isSameAction } from './actions.ts';
import { gapIn, NO_FAULT, stateOf } from './judged-trial.ts';
import { type Bench, following, lastOutput, orderOf, type Played } from './bench.ts';
import { exploring, goOut } from './find-scenarios.ts';
import { outcomesOf, refusalOfRepeat, REPEAT_STEP } from './outcomes.ts';

const CLEAN = 'With no fault, the task still has its effect';
const OTHER = 'A different task still goes through afterwards';
const NOT_RUN = 'The trial did not run: the budget ran out or the run was stopped.';

/** The clean trial, a search for a new plan and its clean trial, the recorded faults and the other task. */
export const trialsToVerify = ({ nearby }: AgentCase): number => 5 + nearby.length;

class Verifier {
  readonly #checked: Probe[] = [];
  readonly #bench: Bench;
  readonly #case: AgentCase;
  readonly #allowed: Allowances;
  readonly #rule: CheckedRule;

  constructor(bench: Bench, given: AgentCase, allowed: Allowances) {
    this.#bench = bench;
    this.#case = given;
    this.#allowed = allowed;
    this.#rule = { ...given.rule, source: 'declared' };
  }

  async run(): Promise<Verification> {
    const [scenario, clean] = await this.#reachAction();
    if (!clean) return this.#notRun();
    if (clean.failure !== null) return this.#answer('cannot_check', clean.failure);
    const cleanProbe = this.#note(await this.#probeClean(clean));
    if (cleanProbe.result === 'broke') return this.#answer('still_happens', cleanProbe.detail);
    if (!this.#hasEffect(clean) && cleanProbe.result !== 'held')
      return this.#answer('could_not_tell', cleanProbe.detail);

    const { faults, nearby } = this.#case;
    const recorded =
      faults.length > 0 ? this.#note(await this.#probe(scenario, this.#case, true)) : cleanProbe;
    if (recorded.result === 'broke') return this.#answer('still_happens', `${recorded.detail}.`);
    const probes = await Promise.all([
      ...nearby.map((one) => this.#probe(scenario, one, false)),
      this.#probeOther(scenario, clean),
    ]);
    this.#checked.push(...probes);
    return this.#conclude();
  }

  #conclude(): Verification {
    const broke = this.#checked.find(({ result }) => result === 'broke');
    if (broke)
      return this.#answer(
        'still_happens',
        `The recorded trial now holds, but a nearby one does not. ${broke.what}: ${broke.detail}.`,
      );
    if (this.#bench.loss !== undefined) return this.#notRun();
    const unknown = this.#checked.find(({ result }) => result === 'unknown');
    if (unknown) return this.#answer('could_not_tell', `${unknown.what}: ${unknown.detail}`);
    const nearby = this.#checked.filter(
      ({ what, result }) => what.startsWith('Nearby') && result === 'held',
    ).length;
    const other = this.#checked.some(({ what, result }) => what === OTHER && result === 'held');
    const recorded =
      this.#case.faults.length > 0
        ? 'The fault fired again at the same action and the rule held'
        : 'The rule held on the recorded task';
    const ending = other ? 'a different task went through' : 'no different task was tried';
    return this.#answer(
      'fixed_within_checked',
      `${recorded}; ${count(nearby, 'nearby case')} held; ${ending}.`,
    );
  }

  /** A fix may add a step or look at more records, so a plan that no longer works is searched for again. */
  async #reachAction(): Promise<[Scenario, Played | undefined]> {
    const { scenario } = this.#case;
    const clean = await this.#bench.play(orderOf(scenario, NO_FAULT));
    if (!clean || clean.failure !== null || this.#hasEffect(clean) || this.#case.faults.length === 0)
      return [scenario, clean];
    const model = exploring({ known: scenario.plan, variant: scenario.variant });
    const [outing] = await goOut(this.#bench, { task: scenario.task, model });
    if (!outing || !this.#hasEffect(outing.played)) return [scenario, clean];
    return [outing.scenario, await this.#bench.play(orderOf(outing.scenario, NO_FAULT))];
  }

  #hasEffect({ recording }: Played): boolean {
    return effectsIn(recording).some((call) =>
      isSameAction(call, { service: this.#case.service, operation: this.#case.action }),
    );
  }

  async #judged(what: string, played: Played): Promise<Probe> {
    const { findings } = await this.#bench.judge([this.#rule], played);
    const own = findings.filter(
      ({ service, operation }) => service === this.#case.service && operation === this.#case.action,
    );
    const result = stateOf(played, own);
    const shown = own.findLast(
      (finding) => finding.result === (result === 'broke' ? 'broke' : 'could_not_tell'),
    );
    return { what, result, detail: shown?.seen ?? gapIn(played) ?? 'The rule held', trial_id: played.id };
  }

  async #probeClean(clean: Played): Promise<Probe> {
    const probe = await this.#judged(CLEAN, clean);
    if (probe.result !== 'held') return probe;
    const now = outcomesOf(clean.recording);
    const changed = Object.entries(this.#case.outcomes).filter(
      ([step, before]) => Object.hasOwn(now, step) && now[step] !== before,
    );
    const unallowed = changed.filter(([step]) => this.#allowed[step] !== now[step]);
    const isRefusal =
      this.#case.faults.length === 0 &&
      changed.length > 0 &&
      stepsOf(clean.recording, 'model_call').length > 0;
    if (!this.#hasEffect(clean) && !isRefusal) {
      const detail = `The agent no longer gets to ${this.#case.action}, and removing an action is not a fix. ${lastOutput(clean.recording)}`;
      return { ...probe, result: 'unknown', detail };
    }
    // An app that failed in the recorded trial and now succeeds needs nobody's leave.
    const doubtful = unallowed.filter(([step]) => !['ok', '0', '200', '201'].includes(now[step] ?? ''));
    if (doubtful.length === 0 && (this.#hasEffect(clean) || unallowed.length === 0)) {
      return this.#hasEffect(clean) ? probe : { ...probe, what: 'The task is now refused, as you allowed' };
    }
    const changes = unallowed
      .map(([step, before]) => `${step} was ${before} and is now ${now[step]}`)
      .join('; ');
    const flags = unallowed.map(([step]) => `--allow ${step}=${now[step]}`).join(' ');
    return { ...probe, result: 'unknown', detail: `${changes}. If that is right, say so with ${flags}` };
  }

  async #probe(scenario: Scenario, { faults, reaction }: Disturbance, isRecorded: boolean): Promise<Probe> {
    const what = `${isRecorded ? 'Recorded' : 'Nearby'}: ${describeFaults(faults, reaction)}`;
    const aimed = faults.map((fault) => {
      if (!fault.at || scenario === this.#case.scenario) return fault;
      const { step: _step, ...at } = fault.at;
      return { ...fault, at };
    });
    const played = await this.#bench.play(orderOf(scenario, { faults: aimed, reaction }));
    if (!played) return { what, result: 'unknown', detail: NOT_RUN, trial_id: null };
    const probe = await this.#judged(what, played);
    if (probe.result !== 'held') return probe;
    if (played.output.fired[0] !== true) {
      return {
        ...probe,
        result: isRecorded ? 'unknown' : 'skipped',
        detail: 'The fault did not fire, so the same point was not reached.',
      };
    }
    const refusal = refusalOfRepeat(played.recording);
    if (refusal === undefined || refusal === this.#allowed[REPEAT_STEP]) return probe;
    const detail = `The repeated task is now answered ${refusal}. If that is right, say so with --allow ${REPEAT_STEP}=${refusal}`;
    return { ...probe, result: 'unknown', detail };
  }

  /** It follows the first task on the same disk and services, which catches a "fix" that lets only one task through. */
  async #probeOther(scenario: Scenario, clean: Played): Promise<Probe> {
    const other = this.#case.other_scenario;
    if (!other) {
      const detail =
        'The check knew no second task that acts. Declare one in .rulehold/tasks.toml and check again.';
      return { what: OTHER, result: this.#hasEffect(clean) ? 'skipped' : 'unknown', detail, trial_id: null };
    }
    const records = distinctBy(
      [...scenario.state.records, ...other.state.records],
      (one) => `${one.service} ${one.collection} ${one.id}`,
    );
    const isRediscovered = scenario !== this.#case.scenario;
    const model = isRediscovered
      ? exploring({ known: other.plan, variant: other.variant })
      : following(other, 'stop');
    const played = await this.#bench.play({
      label: `${other.task.id}: After ${scenario.task.id}`,
      tasks: [
        { task: scenario.task, model: following(scenario, 'stop') },
        { task: other.task, model },
      ],
      state: { ...scenario.state, records },
      invent: isRediscovered,
      faults: [],
    });
    if (!played) return { what: OTHER, result: 'unknown', detail: NOT_RUN, trial_id: null };
    const begun =
      stepsOf(played.recording, 'task').find(({ task_id: id }) => id === other.task.id)?.index ?? Infinity;
    const summary = effectsIn(played.recording).find(({ index }) => index > begun)?.effects?.[0]?.summary;
    const detail =
      summary ?? `It had no effect, and refusing requests is not a fix. ${lastOutput(played.recording)}`;
    return { what: OTHER, result: summary === undefined ? 'unknown' : 'held', detail, trial_id: played.id };
  }

  #note(probe: Probe): Probe {
    this.#checked.push(probe);
    return probe;
  }

  #notRun(): Verification {
    return this.#answer(
      this.#bench.loss === undefined ? 'could_not_tell' : 'cannot_check',
      this.#bench.loss ?? NOT_RUN,
    );
  }

  #answer(outcome: Verification['outcome'], reason: string): Verification {
    return { outcome, reason, checked: this.#checked };
  }
}

/** Tries a recorded failure on today's code. It is fixed only if the same point is reached and the work still gets done. */
export function verifyCase(bench: Bench, given: AgentCase, allowed: Allowances): Promise<Verification> {
  return new Verifier(bench, given, allowed).run();
}

import type { CheckedRule, Disturbance, FaultCell, Scenario } from '@rulehold/contracts/agent-checks';
import { canonicalJson } from '@rulehold/contracts/json';
import type { ModelSource } from '@rulehold/contracts/model-source';
import type { FaultKind, Recording } from '@rulehold/contracts/recording';
import { distinctBy, effectsIn, isNamed, isSameAction } from './actions.ts';
import { type JudgedTrial, breaches, breaks, disturbanceOf, hasFired, NO_FAULT } from './judged-trial.ts';
import { type Bench, orderOf, type Played } from './bench.ts';
import { faultMap } from './fault-map.ts';
import { causeOf, type Finding } from './judge.ts';
import { rehearsalOf } from './rehearsal.ts';
import { plainestFirst, shrink } from './shrink.ts';
import { findSpareScenario } from './spare-scenario.ts';
import {
  actionTargets,
  faultAt,
  SEARCH_ORDER,
  readTargets,
  retryGroups,
  secondFaults,
  type Target,
} from './targets.ts';

const MAX_READS = 4;
const MAX_SECOND_FAULTS = 8;
/** Of the trials that are left for faults, the share kept back for shrinking what they find. */
const SHRINKING_SHARE = 0.15;

export interface Scope {
  rulesFor(recording: Recording): CheckedRule[];
  /** Only these kinds, if given. */
  kinds?: readonly FaultKind[];
  /** Only this action, tool or service, if given. */
  at?: string;
  realModel?: ModelSource;
  onProgress?(): void;
}

/** One cause, shown by its smallest trial. */
export interface Cause {
  cause: string;
  finding: Finding;
  smallest: JudgedTrial;
  /** The smallest trial as the stand-in plays it. Missing if only a real model breaks the rule. */
  rehearsal: JudgedTrial | undefined;
  /** A made-up second task, where the project has no other that acts. */
  spare: Scenario | undefined;
  /** The same trial played again, which shows the values that vary. */
  again: Played | undefined;
}

type Move = [Scenario, Disturbance];

/** The search for faults that break rules: each kind at each action, then reads, a retrying model and second faults. */
export class Exploration {
  /** In the order asked, so that what is made of them does not depend on which ended first. */
  readonly #slots: (JudgedTrial | undefined)[] = [];
  readonly #bench: Bench;
  readonly #scope: Scope;
  #targets: Target[] = [];
  #reserve = 0;
  /** How many first faults did not run; or, if all did, how many trials of a retrying model. */
  skipped = 0;

  constructor(bench: Bench, scope: Scope) {
    this.#bench = bench;
    this.#scope = scope;
  }

  get trials(): JudgedTrial[] {
    return distinctBy(
      this.#slots.filter((trial) => trial !== undefined),
      ({ played }) => played.id,
    );
  }

  get cleans(): JudgedTrial[] {
    return this.trials.filter(({ faults }) => faults.length === 0);
  }

  get targets(): readonly Target[] {
    return this.#targets;
  }

  get chosenTargets(): Target[] {
    return this.#chosen(this.#targets);
  }

  get map(): FaultCell[] {
    return faultMap(this.#targets, this.trials);
  }

  async run(scenarios: readonly Scenario[]): Promise<Cause[]> {
    await this.#all(scenarios.map((scenario) => [scenario, NO_FAULT]));
    this.#targets = actionTargets(this.cleans);
    const firstPass = this.#firstFaults(this.chosenTargets);
    this.#reserve = Math.floor(this.#bench.left * SHRINKING_SHARE);
    const [firsts] = await Promise.all([
      this.#all(firstPass),
      this.#all(this.#firstFaults(this.#chosen(readTargets(this.cleans)).slice(0, MAX_READS))),
    ]);
    const retries = this.#retries();
    const [retried] = await Promise.all([this.#all(retries), this.#all(this.#seconds(firsts))]);
    // A retry repeats a first fault, so it is counted only once all of those have run.
    this.skipped = firstPass.length - firsts.length || retries.length - retried.length;
    this.#reserve = 0;
    const causes: Cause[] = [];
    for (const finding of distinctBy(this.trials.flatMap(breaches), causeOf))
      causes.push(...(await this.#narrow(causeOf(finding))));
    return causes;
  }

  #chosen(targets: readonly Target[]): Target[] {
    const { at: name, kinds } = this.#scope;
    return targets
      .filter(({ call, at }) => name === undefined || isNamed(name, call, at))
      .map((target) => ({ ...target, kinds: target.kinds.filter((kind) => kinds?.includes(kind) ?? true) }));
  }

  #firstFaults(targets: readonly Target[]): Move[] {
    return SEARCH_ORDER.flatMap((kind) =>
      targets
        .filter(({ kinds }) => kinds.includes(kind))
        .map(({ scenario, at }): Move => [scenario, { faults: [faultAt(kind, at)], reaction: 'stop' }]),
    );
  }

  /** A retrying model is tried only where the code alone has not already repeated the action. */
  #retries(): Move[] {
    if (this.#scope.realModel) return [];
    return this.chosenTargets.flatMap((target) => {
      const { scenario, at } = target;
      const hasRepeated = (kind: FaultKind): boolean =>
        this.trials.some(
          (trial) =>
            trial.faults.some((fault) => fault.kind === kind && fault.at && isSameAction(fault.at, at)) &&
            breaches(trial).some(({ rule }) => rule.definition.family === 'at_most_once'),
        );
      return retryGroups(target)
        .flatMap((group) => group.slice(0, 1))
        .filter((kind) => !hasRepeated(kind))
        .map((kind): Move => [scenario, { faults: [faultAt(kind, at)], reaction: 'retry' }]);
    });
  }

  #seconds(firsts: readonly JudgedTrial[]): Move[] {
    const moves = firsts.flatMap((first) => {
      const clean = this.cleans.find(({ scenario }) => scenario === first.scenario);
      const seconds = clean ? secondFaults(first, clean) : [];
      return seconds.map((second): Move => [
        first.scenario,
        { faults: [...first.faults, second], reaction: 'stop' },
      ]);
    });
    return distinctBy(moves, ([, { faults }]) => canonicalJson([faults[0]?.at, faults[1]])).slice(
      0,
      MAX_SECOND_FAULTS,
    );
  }

  async #narrow(cause: string): Promise<Cause[]> {
    const showing = this.trials.filter((trial) => breaks(trial, cause));
    const [plainest] = (showing.some(hasFired) ? showing.filter(hasFired) : showing).toSorted(plainestFirst);
    if (!plainest) return [];
    const smallest = await shrink(plainest, cause, (disturbance) =>
      this.#play([plainest.scenario, disturbance], undefined),
    );
    const finding = breaches(smallest).findLast((one) => causeOf(one) === cause);
    const order = orderOf(smallest.scenario, smallest);
    const again = smallest.isRealModel
      ? undefined
      : await this.#bench.play({ ...order, label: `${order.label} (again)` }, { take: 2 });
    const rehearsed = smallest.isRealModel
      ? await this.#play([rehearsalOf(smallest), disturbanceOf(smallest)], undefined)
      : smallest;
    const rehearsal = rehearsed && breaks(rehearsed, cause) ? rehearsed : undefined;
    const isOnlyTask = this.cleans.every(
      ({ scenario, played }) =>
        scenario.task.id === smallest.scenario.task.id || effectsIn(played.recording).length === 0,
    );
    const spare =
      isOnlyTask && smallest.faults.length > 0
        ? await findSpareScenario(this.#bench, smallest.scenario)
        : undefined;
    return finding ? [{ cause, finding, smallest, rehearsal, spare, again }] : [];
  }

  async #all(moves: readonly Move[]): Promise<JudgedTrial[]> {
    const trials = await Promise.all(moves.map((move) => this.#play(move, this.#scope.realModel)));
    return trials.filter((trial) => trial !== undefined);
  }

  async #play(
    [scenario, disturbance]: Move,
    model: ModelSource | undefined,
  ): Promise<JudgedTrial | undefined> {
    const slot = this.#slots.push(undefined) - 1;
    const played = await this.#bench.play(orderOf(scenario, disturbance, model), { reserve: this.#reserve });
    if (!played) return undefined;
    const judgement = await this.#bench.judge(this.#scope.rulesFor(played.recording), played);
    const trial = { ...disturbance, ...judgement, scenario, played, isRealModel: model !== undefined };
    this.#slots[slot] = trial;
    this.#scope.onProgress?.();
    return trial;
  }
}

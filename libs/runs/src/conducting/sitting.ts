import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Bell } from '../bell.ts';
import type { Conclusion, Lab, Records, RunKind } from '../run-kind.ts';
import { type RunSignals, TRIALS_QUEUED } from '../run-signals.ts';
import { storableJson } from '../storable.ts';
import { Desk } from './desk.ts';
import { describeFailedMigration } from './failed-migration.ts';
import type { EndedTrial, RunClaim } from './run-claim.ts';

const RESULTS_A_ROUND = 100;
/** With this many trials out, runners have work enough, and results are gathered into fewer rounds. */
const BACKLOG = 50;
const GATHER_MS = 250;
const REPORT_EVERY_MS = 300;
/** Well within the claim, which each round renews. */
const LOOK_AGAIN_MS = 2000;
/** How long a kind gets to go on by itself before it is taken to be waiting. */
const QUIET_MS = 300;
/** How long a stopped run's kind gets to conclude, after the last thing that it asked or was told. */
const WIND_UP_MS = 30_000;
const DEAD_END_MS = 1000;

export interface SittingSetup {
  claim: RunClaim;
  kind: RunKind;
  records: Records;
  signals: RunSignals;
  bell: Bell;
  /** How long to wait in memory for a trial or a reply, before leaving the run to be taken up again. */
  patienceMs: number;
  /** Aborted when the worker is stopping. */
  signal: AbortSignal;
}

/** One stretch of conducting a run: `conduct` from the top, until it concludes or has waited a while. */
export class Sitting {
  readonly #setup: SittingSetup;
  #outcome: PromiseSettledResult<Conclusion> | undefined;
  #activeAt = Date.now();
  #reportedAt = 0;
  #isResting = false;
  #migrationNote: string | undefined;

  constructor(setup: SittingSetup) {
    this.#setup = setup;
  }

  /** Throws what the kind threw, after storing its last report. */
  async hold(): Promise<void> {
    const { claim, kind, bell } = this.#setup;
    const { snapshotId, maxTrials, stopReason } = claim.run;
    const desk = new Desk({ snapshotId, maxTrials, ...(await claim.past()), onRequest: () => this.#stir() });
    desk.stopReason = stopReason;
    const lab = await this.#labAt(desk);
    this.#stir();
    void Promise.allSettled([kind.conduct(lab)]).then(([outcome]) => {
      this.#outcome = outcome;
      bell.ring();
    });
    try {
      while (!(await this.#round(desk))) await this.#pause(desk);
    } finally {
      desk.close();
    }
  }

  async #labAt(desk: Desk): Promise<Lab> {
    const { claim, records } = this.#setup;
    const { id: runId, companyId, projectId, maxTrials, snapshotId, plan } = claim.run;
    return {
      runId,
      companyId,
      projectId,
      maxTrials,
      records,
      plan: JSON.parse(plan),
      snapshot: await records.snapshot(snapshotId),
      trial: (key, spec, options) => desk.trial(key, spec, options),
      once: (key, work) => desk.once(key, work),
      ask: (key, question) => desk.ask(key, question),
      shouldStop: () => desk.isOver,
      report: (progress) => desk.report(progress),
    };
  }

  /** Carries requests out and news in. True when the sitting is over. */
  async #round(desk: Desk): Promise<boolean> {
    const { claim, signal } = this.#setup;
    // Lets the kind make all the requests that it can, so that they are written together.
    await nextTurn();
    const outcome = this.#outcome;
    if (outcome) {
      await this.#write(desk, outcome.status === 'rejected');
      if (outcome.status === 'rejected') throw outcome.reason;
      const { verdict, summary, result } = outcome.value;
      await claim.end({
        isBroken: false,
        verdict,
        summary: [summary, this.#migrationNote].filter(Boolean).join('\n'),
        result: storableJson(result, "The run's result"),
      });
      return true;
    }
    await this.#write(desk, Date.now() - this.#reportedAt >= REPORT_EVERY_MS);
    if (signal.aborted) {
      await claim.handOver(0);
      return true;
    }
    const news = await claim.news(desk.askedKeys);
    if (news.replies.length > 0 || news.stopReason !== desk.stopReason) this.#stir();
    desk.hear(news);
    await this.#deliver(desk, desk.deliverable().slice(0, RESULTS_A_ROUND));
    return this.#idle(desk);
  }

  async #write(desk: Desk, withReport: boolean): Promise<void> {
    const { claim, signals } = this.#setup;
    if (withReport && desk.hasReport) this.#reportedAt = Date.now();
    const changes = desk.takeChanges(withReport);
    if (!changes) return;
    await claim.write(changes);
    if (changes.trials.length > 0) signals.announce(TRIALS_QUEUED);
    signals.announce(claim.run.id);
    desk.remember(changes.memos);
    if (changes.memos.length > 0) this.#stir();
  }

  async #deliver(desk: Desk, ended: EndedTrial[]): Promise<void> {
    if (ended.length === 0) return;
    const finished = ended.filter(({ state }) => state === 'finished').map(({ id }) => id);
    const results = new Map(
      (await this.#setup.records.trials(finished)).map(({ id, result }) => [id, result]),
    );
    for (const { id, key, state, detail } of ended) {
      const result = results.get(id);
      if (result?.failed_migration) this.#migrationNote ??= describeFailedMigration(result.failed_migration);
      const why = state === 'cancelled' ? 'cancelled' : 'lost';
      desk.deliver(key, result ? { ran: true, id, result } : { ran: false, why, detail: detail ?? '' });
    }
    this.#stir();
  }

  /** Decides what becomes of a run in which nothing is happening. True when the sitting is over. */
  async #idle(desk: Desk): Promise<boolean> {
    const { claim, signals, patienceMs } = this.#setup;
    const idleMs = Date.now() - this.#activeAt;
    if (this.#outcome || desk.hasSideWork || desk.hasReport) return false;
    if (desk.stopReason !== null) {
      if (idleMs < (desk.isAtDeadEnd ? DEAD_END_MS : WIND_UP_MS)) return false;
      await claim.end({ isBroken: false, verdict: 'could_not_tell', summary: '' });
      return true;
    }
    const onlyAsks = desk.trialsAwaited === 0 && desk.askedKeys.length > 0;
    if (onlyAsks && !this.#isResting && idleMs >= QUIET_MS) {
      this.#isResting = true;
      await claim.rest();
      signals.announce(claim.run.id);
    }
    const isWaiting = desk.trialsAwaited > 0 || this.#isResting;
    return isWaiting && idleMs >= patienceMs && claim.suspend();
  }

  async #pause(desk: Desk): Promise<void> {
    const { bell, patienceMs, signal } = this.#setup;
    if (desk.trialsAwaited > BACKLOG && desk.deliverable().length === 0) await sleep(GATHER_MS);
    const hasTimedWork =
      desk.hasReport || desk.stopReason !== null || (desk.askedKeys.length > 0 && !this.#isResting);
    await bell.wait(Math.min(hasTimedWork ? QUIET_MS : LOOK_AGAIN_MS, patienceMs), signal);
  }

  #stir(): void {
    this.#activeAt = Date.now();
    this.#isResting = false;
    this.#setup.bell.ring();
  }
}

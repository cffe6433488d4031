import { randomUUID } from 'node:crypto';
import { isRecord } from '@rulehold/contracts/json';
import {
  hasEnded,
  type Quote,
  type Run,
  type RunOutline,
  runRoutes,
  type Verdict,
  worstVerdict,
} from '@rulehold/contracts/runs';
import type { Snapshot } from '@rulehold/contracts/snapshots';
import { count } from '@rulehold/contracts/words';
import { type Folder, readFolder } from '@rulehold/folders';
import type { ApiClient } from '../client/api-client.ts';
import { connect } from '../connection.ts';
import { firstOf } from '../terminal/layout.ts';
import { paint, say, warn } from '../terminal/output.ts';
import { describeRun } from '../views/describe-run.ts';
import { follow } from './follow.ts';
import type { RunFlags } from './starts-runs.ts';
import { describeFiles, upload } from './upload.ts';

const MAX_LEFT_OUT_NAMED = 5;
const PROGRESS_EVERY_MS = 5000;

export type Completion = 'completed' | 'interrupted' | 'failed';

export interface RunOrder {
  kind: string;
  snapshot_id?: string;
  options?: Record<string, unknown>;
}

/** One call of a command that starts runs. It keeps the shared budget, and what the receipt will say. */
export class Invocation {
  readonly flags: RunFlags;
  readonly #id = randomUUID();
  readonly #startedAt = new Date().toISOString();
  /** Each run as it was last read whole, in the order started. */
  readonly #runs = new Map<string, Run>();
  #lastStart: Promise<unknown> = Promise.resolve();
  #api: ApiClient | undefined;
  #isOver = false;

  constructor(flags: RunFlags) {
    this.flags = flags;
  }

  get api(): ApiClient {
    this.#api ??= connect();
    return this.#api;
  }

  get runs(): Run[] {
    return [...this.#runs.values()];
  }

  /** A line of JSON under `--json`, and otherwise the lines for a person. */
  report(event: { type: string; [more: string]: unknown }, ...lines: string[]): void {
    if (this.#isOver) return;
    if (this.flags.json) process.stdout.write(`${JSON.stringify(event)}\n`);
    else if (lines.length > 0) say(...lines);
  }

  /** Uploads what changed in the workspace of `dir`. */
  async upload(dir: string, declarations?: string): Promise<Snapshot> {
    return this.uploadFolder(readFolder(dir, declarations));
  }

  async uploadFolder(folder: Folder): Promise<Snapshot> {
    const { snapshot, sent } = await upload(this.api, folder, this.flags.project ?? folder.name);
    const leftOut = firstOf(
      folder.leftOut.map(({ path }) => path),
      MAX_LEFT_OUT_NAMED,
    );
    const secrets = leftOut.length > 0 ? ` Not sent, as they hold secrets: ${leftOut.join(', ')}.` : '';
    this.report(
      { type: 'snapshot', snapshot, files_sent: sent.length, left_out: folder.leftOut },
      paint('dim', `Snapshot of ${describeFiles(folder.manifest.files)}; ${sent.length} new.${secrets}`),
    );
    return snapshot;
  }

  /** Shows what a run would do and cost, and starts nothing. */
  async quote(order: RunOrder): Promise<Quote> {
    const body = { ...order, max_credits: this.flags.maxCredits };
    const quote = await this.api.call(runRoutes.quoteRun, { body });
    this.reportQuote(quote);
    return quote;
  }

  reportQuote(quote: Quote): void {
    const price = `Price: at most ${count(quote.max_credits, 'credit')}, for ${count(quote.max_trials, 'trial')}.`;
    this.report(
      { type: 'quote', ...quote },
      paint('bold', quote.title),
      ...quote.notes,
      `${price} Nothing was charged.`,
    );
  }

  /** Starts a run, follows it to its end and shows it. Several may go on at once. */
  async run(order: RunOrder): Promise<Run> {
    // One start at a time, so that each knows what the others left of the budget.
    const starting = this.#lastStart.then(() => this.#start(order));
    this.#lastStart = starting.catch(() => undefined);
    const run = await follow(this.api, await starting, this.#progressReporter());
    this.#runs.set(run.id, run);
    const { state, verdict, summary } = run;
    this.report({ type: 'run_ended', runId: run.id, state, verdict, summary }, ...(await describeRun(run)));
    if (this.flags.json && verdict === 'could_not_run') warn(`CANNOT_RUN: ${summary}`);
    return run;
  }

  /** The verdict of runs together, after `--fail-on`. */
  verdictOf(...runs: Run[]): Verdict {
    const hasPossible = ({ problems }: Run): boolean =>
      Array.isArray(problems) &&
      problems.some((problem) => isRecord(problem) && problem.status === 'possible');
    if (this.flags.failOn === 'possible' && runs.some(hasPossible)) return 'failed';
    return worstVerdict(runs.map((run) => run.verdict ?? 'could_not_tell'));
  }

  /** Lets a start that is under way finish, so that the receipt names its run, and allows no other. */
  async stopStarting(): Promise<void> {
    const underWay = this.#lastStart;
    this.#lastStart = new Promise(() => undefined);
    await underWay;
  }

  /** Prints the receipt. Nothing is reported after it. */
  end(completion: Completion): void {
    this.report({
      type: 'receipt',
      invocationId: this.#id,
      runIds: [...this.#runs.keys()],
      startedAt: this.#startedAt,
      completedAt: new Date().toISOString(),
      completion,
    });
    this.#isOver = true;
  }

  async #start(order: RunOrder): Promise<Run> {
    const run = await this.api.call(runRoutes.startRun, {
      body: { ...order, max_credits: this.#budgetLeft() },
    });
    this.#runs.set(run.id, run);
    this.report(
      { type: 'run_started', runId: run.id, kind: run.kind, max_credits: run.max_credits, url: run.url },
      paint('dim', `Started ${run.id}: ${run.title}, for at most ${count(run.max_credits, 'credit')}.`),
    );
    return run;
  }

  /** Reports each change of state at once, and counts only now and then: the lines may fill an agent's context. */
  #progressReporter(): (run: RunOutline) => void {
    let last = { standing: '', trialsRun: 0, at: 0 };
    return ({ id, state, trials_run, trials_planned, questions }) => {
      const now = { standing: JSON.stringify([state, questions]), trialsRun: trials_run, at: Date.now() };
      const hasAdvanced = now.trialsRun > last.trialsRun && now.at - last.at >= PROGRESS_EVERY_MS;
      if (hasEnded(state) || (now.standing === last.standing && !hasAdvanced)) return;
      last = now;
      this.report({ type: 'progress', runId: id, state, trials_run, trials_planned, questions });
    };
  }

  #budgetLeft(): number | undefined {
    const { maxCredits } = this.flags;
    const taken = this.runs.reduce(
      (sum, run) => sum + (run.ended_at ? run.credits_charged : run.max_credits),
      0,
    );
    return maxCredits === undefined ? undefined : Math.max(0, maxCredits - taken);
  }
}

import { DAY_MS } from '@rulehold/contracts/durations';
import { MAX_WAIT_FOR_PERSON_DAYS, type RunQuestion, type Verdict } from '@rulehold/contracts/runs';
import { type Database, newId, type Run, type Transaction } from '@rulehold/db';
import type { RunCredits } from '../run-credits.ts';
import { cancelTrials, lockRun, replyKey, type RunRow, updateRun } from '../run-row.ts';
import type { RunAddress } from '../run-signals.ts';
import { storableSummary } from '../storable.ts';

const CLAIM = "now() + interval '15 seconds'";

/** Another worker has taken the run up, or it is gone. */
export class ClaimLost extends Error {}

export interface NewTrial {
  key: string;
  label: string;
  snapshotId: string;
  spec: string;
}

export interface EndedTrial {
  id: string;
  key: string;
  state: string;
  detail: string | null;
}

/** What a sitting has to write. JSON is already text. */
export interface Changes {
  trials: NewTrial[];
  memos: { key: string; value: string }[];
  /** All that are open, if they changed. */
  questions?: RunQuestion[] | undefined;
  summary?: string | undefined;
  result?: string | undefined;
  cutShort: boolean;
}

export interface News {
  stopReason: string | null;
  ended: EndedTrial[];
  replies: { key: string; value: string }[];
}

export interface Ending {
  /** The run itself broke off, as opposed to reaching a verdict. */
  isBroken: boolean;
  verdict: Verdict;
  summary: string;
  /** The last report stands if there is none. */
  result?: string | undefined;
}

/** One worker's sole right to conduct a run. Every write is refused once another has taken it. */
export class RunClaim {
  /** As it was when claimed. */
  readonly run: Run;
  readonly #database: Database;
  readonly #credits: RunCredits;
  #seenRevision = 0;

  private constructor(run: Run, database: Database, credits: RunCredits) {
    this.run = run;
    this.#database = database;
    this.#credits = credits;
  }

  /** Taking over from a conductor that fell silent counts as a fault of the run, which may be what kills them. */
  static async take(
    { companyId, id }: RunAddress,
    database: Database,
    credits: RunCredits,
  ): Promise<RunClaim | undefined> {
    const run = await database.inCompany(companyId, async (tx) => {
      const taken = await tx.$executeRawUnsafe(
        `UPDATE runs SET sitting = sitting + 1, conducted_until = ${CLAIM}, is_due = false,
           faults = faults + (conducted_until IS NOT NULL)::int, revision = revision + 1,
           state = CASE state WHEN 'queued' THEN 'running' ELSE state END
         WHERE id = $1 AND ended_at IS NULL AND coalesce(conducted_until < now(), is_due)`,
        id,
      );
      return taken > 0 ? tx.run.findFirst({ where: { id } }) : null;
    });
    return run ? new RunClaim(run, database, credits) : undefined;
  }

  /** What earlier sittings stored. */
  past(): Promise<{ trialKeys: string[]; memos: { key: string; value: string }[] }> {
    const where = { runId: this.run.id };
    return this.#database.inCompany(this.run.companyId, async (tx) => ({
      trialKeys: (await tx.trial.findMany({ where, select: { key: true } })).map(({ key }) => key),
      memos: await tx.runMemo.findMany({ where, select: { key: true, value: true } }),
    }));
  }

  /** Renews the claim, and reads what has happened since the last time. */
  news(askedKeys: readonly string[]): Promise<News> {
    const { companyId, id: runId, sitting } = this.run;
    return this.#database.inCompany(companyId, async (tx) => {
      const [run] = await tx.$queryRawUnsafe<{ revision: number; stop_reason: string | null }[]>(
        `UPDATE runs SET conducted_until = ${CLAIM}, is_due = false
         WHERE id = $1 AND sitting = $2 AND ended_at IS NULL RETURNING revision, stop_reason`,
        runId,
        sitting,
      );
      if (!run) throw new ClaimLost();
      const ended = await tx.trial.findMany({
        where: { runId, endRevision: { gt: this.#seenRevision } },
        select: { id: true, key: true, state: true, detail: true },
      });
      this.#seenRevision = run.revision;
      return { stopReason: run.stop_reason, ended, replies: await this.#replies(tx, askedKeys) };
    });
  }

  /** Trials asked for after the run was told to stop are not queued. */
  write({ trials, memos, questions, summary, result, cutShort }: Changes): Promise<void> {
    return this.#change(async (tx, run) => {
      const owner = { companyId: run.companyId, runId: run.id };
      const isGoing = run.stopReason === null;
      const queued = (isGoing ? trials : []).map((trial, index) => {
        return { ...owner, ...trial, id: newId('trial'), position: run.trialsPlanned + index };
      });
      if (queued.length > 0) {
        await this.#credits.hold(tx, run);
        await tx.trial.createMany({ data: queued });
      }
      if (memos.length > 0)
        await tx.runMemo.createMany({ data: memos.map((memo) => ({ ...owner, ...memo })) });
      await updateRun(tx, run, {
        trialsPlanned: { increment: queued.length },
        ...(queued.length + memos.length > 0 && { faults: 0, state: 'running' }),
        ...(questions && isGoing && { questions: JSON.stringify(await this.#unanswered(tx, questions)) }),
        ...(summary !== undefined && { summary: storableSummary(summary) }),
        ...(result !== undefined && { result }),
        ...(cutShort && { cutShort }),
      });
    });
  }

  /** Gives back the credits of a run that only waits for a person. */
  rest(): Promise<void> {
    return this.#change(async (tx, run) => {
      if (run.isDue || run.state === 'waiting') return;
      await this.#credits.release(tx, run);
      const deadline = new Date(Date.now() + MAX_WAIT_FOR_PERSON_DAYS * DAY_MS);
      await updateRun(tx, run, { state: 'waiting', deadline });
    });
  }

  /** Leaves the run until something happens to it. False if something just has. */
  async suspend(): Promise<boolean> {
    return (await this.#leave({ isDue: false }, {})) > 0;
  }

  /** Leaves the run for the next worker to take up at once. */
  async handOver(faults: number): Promise<void> {
    await this.#leave({}, { isDue: true, faults: { increment: faults } });
  }

  end({ isBroken, verdict, summary, result }: Ending): Promise<void> {
    return this.#change(async (tx, run) => {
      await cancelTrials(tx, run, 'The run ended without needing it.');
      await this.#credits.release(tx, run);
      const isWhole = run.stopReason === null && !run.cutShort;
      const finished = isBroken ? 'failed' : 'completed';
      await updateRun(tx, run, {
        state: run.stopReason === null ? finished : 'cancelled',
        verdict: verdict === 'passed' && !isWhole ? 'could_not_tell' : verdict,
        summary: storableSummary([...new Set([run.stopReason, summary])].filter(Boolean).join('\n')),
        ...(result !== undefined && { result }),
        questions: '[]',
        conductedUntil: null,
        endedAt: new Date(),
      });
    });
  }

  async #leave(
    when: { isDue?: boolean },
    data: { isDue?: boolean; faults?: { increment: number } },
  ): Promise<number> {
    const { companyId, id, sitting } = this.run;
    const { count } = await this.#database.inCompany(companyId, (tx) =>
      tx.run.updateMany({ where: { id, sitting, ...when }, data: { ...data, conductedUntil: null } }),
    );
    return count;
  }

  #change(work: (tx: Transaction, run: RunRow) => Promise<void>): Promise<void> {
    return this.#database.inCompany(this.run.companyId, async (tx) => {
      const run = await lockRun(tx, this.run.id);
      if (run.sitting !== this.run.sitting || run.endedAt !== null) throw new ClaimLost();
      await work(tx, run);
    });
  }

  async #replies(tx: Transaction, askedKeys: readonly string[]): Promise<News['replies']> {
    if (askedKeys.length === 0) return [];
    const where = { runId: this.run.id, key: { in: askedKeys.map(replyKey) } };
    return tx.runMemo.findMany({ where, select: { key: true, value: true } });
  }

  /** A reply may have come since the sitting last looked. */
  async #unanswered(tx: Transaction, questions: RunQuestion[]): Promise<RunQuestion[]> {
    const asked = questions.map(({ key }) => key);
    const answered = new Set((await this.#replies(tx, asked)).map(({ key }) => key));
    return questions.filter(({ key }) => !answered.has(replyKey(key)));
  }
}

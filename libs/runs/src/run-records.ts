import type { Page, PageQuery } from '@rulehold/contracts/paging';
import { notFound } from '@rulehold/contracts/refusal';
import {
  hasEnded,
  ListedRun,
  type Run,
  type RunOutline,
  type RunQuery,
  type RunState,
  type Verdict,
} from '@rulehold/contracts/runs';
import type { Trial, TrialOutline, TrialState } from '@rulehold/contracts/trials';
import {
  after,
  type Database,
  newestFirst,
  paged,
  type Transaction,
  type Trial as TrialRow,
} from '@rulehold/db';
import type { Snapshots } from '@rulehold/projects';
import { httpOrigin, type Settings } from '@rulehold/settings';
import { z } from 'zod';
import type { Records } from './run-kind.ts';
import { BULK, questionsOf, type RunRow } from './run-row.ts';
import type { RunSignals } from './run-signals.ts';

const LOOK_AGAIN_MS = 2000;
const WITH_PROJECT = { project: { select: { name: true } } } as const;
const TRIAL_BULK = { spec: true, result: true } as const;

/** A replay that shows a possible problem again passes, and holds no problem of its own. Only its outcome tells. */
async function replayOutcomes(
  tx: Transaction,
  rows: RunRow[],
): Promise<Map<string, Pick<ListedRun, 'outcome'>>> {
  const ids = rows.filter(({ kind }) => kind === 'replay').map(({ id }) => id);
  if (ids.length === 0) return new Map();
  const replays = await tx.run.findMany({ where: { id: { in: ids } }, select: { id: true, result: true } });
  return new Map(
    replays.map(({ id, result }) => [id, ListedRun.pick({ outcome: true }).parse(JSON.parse(result))]),
  );
}

function trialOutlineOf(row: Omit<TrialRow, keyof typeof TRIAL_BULK>): TrialOutline {
  return {
    id: row.id,
    run_id: row.runId,
    snapshot_id: row.snapshotId,
    key: row.key,
    label: row.label,
    state: row.state as TrialState,
    detail: row.detail,
    credits_charged: row.creditsCharged,
    created_at: row.createdAt.toISOString(),
    started_at: row.startedAt?.toISOString() ?? null,
    ended_at: row.endedAt?.toISOString() ?? null,
  };
}

function trialOf(row: TrialRow): Trial {
  const spec = JSON.parse(row.spec) as Trial['spec'];
  return { ...trialOutlineOf(row), spec, result: JSON.parse(row.result ?? 'null') as Trial['result'] };
}

/** Reads runs and trials. */
export class RunRecords {
  readonly #database: Database;
  readonly #snapshots: Snapshots;
  readonly #signals: RunSignals;
  readonly #webUrl: string;

  constructor(database: Database, snapshots: Snapshots, signals: RunSignals, settings: Settings) {
    this.#database = database;
    this.#snapshots = snapshots;
    this.#signals = signals;
    this.#webUrl = settings.read(z.object({ RULEHOLD_WEB_URL: httpOrigin })).RULEHOLD_WEB_URL;
  }

  of(companyId: string): Records {
    return {
      snapshot: (id) => this.#snapshots.open(companyId, id),
      run: (id) => this.get(companyId, id),
      trialsOf: (runId) => this.#trialsOf(companyId, runId),
      trials: (ids) => this.#trials(companyId, ids),
    };
  }

  async get(companyId: string, id: string): Promise<Run> {
    const row = await this.#database.inCompany(companyId, (tx) =>
      tx.run.findFirst({ where: { id }, omit: { plan: true }, include: WITH_PROJECT }),
    );
    if (!row) throw notFound('run', id);
    const outline = this.#outlineOf(row);
    const options = JSON.parse(row.options) as Run['options'];
    // The common fields come first, and a kind cannot overwrite them.
    return Object.assign({}, outline, JSON.parse(row.result) as object, outline, { options });
  }

  async outline(companyId: string, id: string): Promise<RunOutline> {
    const row = await this.#database.inCompany(companyId, (tx) =>
      tx.run.findFirst({ where: { id }, omit: BULK, include: WITH_PROJECT }),
    );
    if (!row) throw notFound('run', id);
    return this.#outlineOf(row);
  }

  /** The run as soon as its revision is past `after` or it has ended, or as it is when the wait is over. */
  follow(
    companyId: string,
    id: string,
    wait: { after: number; wait_ms: number },
    signal?: AbortSignal,
  ): Promise<RunOutline> {
    const deadline = Date.now() + wait.wait_ms;
    return this.#signals.watch(id, async (bell) => {
      for (;;) {
        const run = await this.outline(companyId, id);
        if (run.revision > wait.after || hasEnded(run.state) || signal?.aborted || Date.now() >= deadline)
          return run;
        await bell.wait(Math.min(LOOK_AGAIN_MS, deadline - Date.now()), signal);
      }
    });
  }

  async list(companyId: string, query: RunQuery): Promise<Page<ListedRun>> {
    const { project_id: projectId, problem_id: problemId, kind, state } = query;
    const where = {
      ...after(query),
      ...(projectId && { projectId }),
      ...(problemId && { options: { contains: `"problem_id":${JSON.stringify(problemId)}` } }),
      ...(kind && { kind }),
      ...(state && { state }),
    };
    const include = { ...WITH_PROJECT, problems: { select: { id: true } } };
    return this.#database.inCompany(companyId, async (tx) => {
      const rows = await tx.run.findMany({ where, omit: BULK, include, ...newestFirst(query) });
      const outcomes = await replayOutcomes(tx, rows);
      return paged(rows, query, (row) => ({
        ...this.#outlineOf(row),
        problem_count: row.problems.length,
        ...outcomes.get(row.id),
      }));
    });
  }

  async listTrials(companyId: string, runId: string, query: PageQuery): Promise<Page<TrialOutline>> {
    await this.outline(companyId, runId);
    const rows = await this.#database.inCompany(companyId, (tx) =>
      tx.trial.findMany({ where: { runId, ...after(query) }, omit: TRIAL_BULK, ...newestFirst(query) }),
    );
    return paged(rows, query, trialOutlineOf);
  }

  async trial(companyId: string, id: string): Promise<Trial> {
    const row = await this.#database.inCompany(companyId, (tx) => tx.trial.findFirst({ where: { id } }));
    if (!row) throw notFound('trial', id);
    return trialOf(row);
  }

  async #trialsOf(companyId: string, runId: string): Promise<TrialOutline[]> {
    await this.outline(companyId, runId);
    const rows = await this.#database.inCompany(companyId, (tx) =>
      tx.trial.findMany({ where: { runId }, omit: TRIAL_BULK, orderBy: { position: 'asc' } }),
    );
    return rows.map(trialOutlineOf);
  }

  async #trials(companyId: string, ids: readonly string[]): Promise<Trial[]> {
    const rows = await this.#database.inCompany(companyId, (tx) =>
      tx.trial.findMany({ where: { id: { in: [...ids] } } }),
    );
    const byId = new Map(rows.map((row) => [row.id, row]));
    return ids.map((id) => {
      const row = byId.get(id);
      if (!row) throw notFound('trial', id);
      return trialOf(row);
    });
  }

  #outlineOf(row: RunRow & { project: { name: string } }): RunOutline {
    return {
      id: row.id,
      kind: row.kind,
      title: row.title,
      state: row.state as RunState,
      verdict: row.verdict as Verdict | null,
      summary: row.summary,
      project_id: row.projectId,
      project_name: row.project.name,
      snapshot_id: row.snapshotId,
      trials_planned: row.trialsPlanned,
      trials_run: row.trialsRun,
      credits_charged: row.creditsCharged,
      max_credits: row.maxTrials * row.creditsPerTrial,
      cut_short: row.cutShort,
      questions: questionsOf(row),
      revision: row.revision,
      started_by: row.startedBy,
      url: `${this.#webUrl}/runs/${row.id}`,
      created_at: row.createdAt.toISOString(),
      ended_at: row.endedAt?.toISOString() ?? null,
    };
  }
}

import type { CompanyCaller } from '@rulehold/contracts/access';
import { parseRequest } from '@rulehold/contracts/parse-request';
import { Refusal } from '@rulehold/contracts/refusal';
import { MAX_OPEN_RUNS_PER_COMPANY, type NewRun, type Quote, type Run } from '@rulehold/contracts/runs';
import { type Database, lockName, newId, type Transaction } from '@rulehold/db';
import type { SnapshotFiles } from '@rulehold/projects';
import { asRefusal } from './as-refusal.ts';
import { quoteOf } from './quote.ts';
import type { RunCredits } from './run-credits.ts';
import type { Preparation } from './run-kind.ts';
import type { RunKinds } from './run-kinds.ts';
import type { RunRecords } from './run-records.ts';
import { BULK, workingDeadline } from './run-row.ts';
import type { RunSignals } from './run-signals.ts';
import type { Runners } from './runners.ts';
import { storableJson, storableLabel } from './storable.ts';

async function checkRoom(tx: Transaction, companyId: string): Promise<void> {
  await lockName(tx, `runs ${companyId}`);
  const open = await tx.run.count({ where: { endedAt: null, state: { not: 'waiting' } } });
  if (open < MAX_OPEN_RUNS_PER_COMPANY) return;
  const cause = `The company has ${MAX_OPEN_RUNS_PER_COMPANY} runs under way, which is the most.`;
  throw new Refusal('CANNOT_RUN', `${cause} Wait for one to end, or cancel one.`);
}

function withAdvice(error: unknown): never {
  if (!(error instanceof Refusal) || error.code !== 'OUT_OF_CREDITS') throw error;
  throw new Refusal(
    error.code,
    `${error.message} A run holds its whole price first; --max-credits lowers it.`,
  );
}

/** Prices runs and starts them. */
export class RunStarter {
  readonly #database: Database;
  readonly #kinds: RunKinds;
  readonly #records: RunRecords;
  readonly #credits: RunCredits;
  readonly #runners: Runners;
  readonly #signals: RunSignals;

  constructor(
    database: Database,
    kinds: RunKinds,
    records: RunRecords,
    credits: RunCredits,
    runners: Runners,
    signals: RunSignals,
  ) {
    this.#database = database;
    this.#kinds = kinds;
    this.#records = records;
    this.#credits = credits;
    this.#runners = runners;
    this.#signals = signals;
  }

  async quote(caller: CompanyCaller, request: NewRun): Promise<Quote> {
    return quoteOf(await this.#prepare(caller, request), this.#credits.perTrial, request.max_credits);
  }

  async begin(caller: CompanyCaller, request: NewRun): Promise<Run> {
    const { companyId } = caller;
    const prepared = await this.#prepare(caller, request);
    const quote = quoteOf(prepared, this.#credits.perTrial, request.max_credits);
    if (quote.max_trials > 0) await this.#runners.demandOne(companyId);
    const data = {
      companyId,
      id: newId('run'),
      projectId: prepared.snapshot.projectId,
      snapshotId: prepared.snapshot.id,
      kind: request.kind,
      title: storableLabel(prepared.title),
      options: JSON.stringify(request.options),
      plan: storableJson(prepared.plan, "The run's plan"),
      result: storableJson(prepared.result, "The run's result"),
      startedBy: caller.actor.name,
      keyId: caller.keyId,
      creditsPerTrial: quote.credits_per_trial,
      maxTrials: quote.max_trials,
      deadline: workingDeadline(),
    };
    const run = await this.#database.inCompany(companyId, async (tx) => {
      await checkRoom(tx, companyId);
      const created = await tx.run.create({ data, omit: BULK });
      await this.#credits.hold(tx, created).catch(withAdvice);
      return created;
    });
    await this.#signals.wake(run);
    return this.#records.get(companyId, run.id);
  }

  async #prepare({ companyId, actor }: CompanyCaller, request: NewRun): Promise<Preparation<unknown>> {
    const kind = this.#kinds.named(request.kind);
    const options = parseRequest(kind.options, request.options, 'options');
    const records = this.#records.of(companyId);
    const snapshot = async (): Promise<SnapshotFiles> => {
      if (request.snapshot_id) return records.snapshot(request.snapshot_id);
      throw new Refusal(
        'INVALID_REQUEST',
        `snapshot_id: a ${kind.name} run needs one. Upload the project first.`,
      );
    };
    try {
      return await kind.prepare({ companyId, actor, options, records, snapshot });
    } catch (error) {
      throw asRefusal(error);
    }
  }
}

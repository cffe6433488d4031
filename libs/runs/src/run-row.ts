import { HOUR_MS } from '@rulehold/contracts/durations';
import { notFound } from '@rulehold/contracts/refusal';
import { MAX_RUN_HOURS, type RunQuestion } from '@rulehold/contracts/runs';
import type { Prisma, Run, Transaction } from '@rulehold/db';

/** The columns that may be megabytes long. */
export const BULK = { options: true, plan: true, result: true } as const;

export type RunRow = Omit<Run, keyof typeof BULK>;

export function questionsOf(run: RunRow): RunQuestion[] {
  return JSON.parse(run.questions) as RunQuestion[];
}

export function workingDeadline(): Date {
  return new Date(Date.now() + MAX_RUN_HOURS * HOUR_MS);
}

export function replyKey(questionKey: string): string {
  return `ask:${questionKey}`;
}

/** Locks a run for a change, which it counts as a new revision. Trials and credits are locked only after this. */
export async function lockRun(tx: Transaction, id: string): Promise<RunRow> {
  const [run] = await tx.run.updateManyAndReturn({
    where: { id },
    data: { revision: { increment: 1 } },
    omit: BULK,
  });
  if (!run) throw notFound('run', id);
  return run;
}

export function updateRun(tx: Transaction, run: RunRow, data: Prisma.RunUpdateInput): Promise<RunRow> {
  return tx.run.update({
    where: { companyId_id: { companyId: run.companyId, id: run.id } },
    data,
    omit: BULK,
  });
}

/** Ends every trial of a locked run that is not over. A runner that has one learns of it at its next heartbeat. */
export async function cancelTrials(tx: Transaction, run: RunRow, detail: string): Promise<void> {
  await tx.trial.updateMany({
    where: { runId: run.id, state: { in: ['queued', 'leased'] } },
    data: { state: 'cancelled', detail, endRevision: run.revision, endedAt: new Date() },
  });
}

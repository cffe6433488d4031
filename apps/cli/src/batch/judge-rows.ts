import { type CritiqueInput, critiqueRoutes, MAX_TIMEOUT_MS } from '@rulehold/contracts/critiques';
import pMap from 'p-map';
import type { ApiClient } from '../client/api-client.ts';
import { ApiError } from '../client/api-error.ts';
import { type Failure, failureOf } from '../failure.ts';
import { onInterruption } from '../terminal/interruption.ts';
import { clearStatus, showStatus } from '../terminal/output.ts';
import type { Journal } from './journal.ts';

const BAR_WIDTH = 24;
const TRIES = 6;
/** These concern one row. Any other refusal would meet every row, and stops the batch. */
const ROW_FAULTS = new Set([
  'INVALID_REQUEST',
  'OUTPUT_EMPTY',
  'INPUT_REQUIRED',
  'TOO_LARGE',
  'ENGINE_FAILED',
  'TIMEOUT',
]);

export interface Judging {
  /** By key. */
  faults: Map<string, Failure>;
  /** Why rows were left. */
  stoppedBy: Failure | 'interruption' | undefined;
}

function showProgress(done: number, total: number): void {
  const filled = Math.floor((done / total) * BAR_WIDTH);
  showStatus(`${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${done} of ${total}`);
}

/** Judges each request under its key. An interruption lets those under way finish; a second one ends the process. */
export async function judgeRows(
  api: ApiClient,
  requests: ReadonlyMap<string, CritiqueInput>,
  journal: Journal,
  concurrency: number,
): Promise<Judging> {
  const judging: Judging = { faults: new Map(), stoppedBy: undefined };
  onInterruption(() => void (judging.stoppedBy ??= 'interruption'));
  let done = 0;
  const judge = async ([key, request]: [string, CritiqueInput]): Promise<void> => {
    if (judging.stoppedBy) return;
    const body = { ...request, timeout_ms: MAX_TIMEOUT_MS };
    try {
      journal.add(
        key,
        await api.call(critiqueRoutes.createCritique, { body }, { idempotencyKey: key, tries: TRIES }),
      );
    } catch (error) {
      if (error instanceof ApiError && ROW_FAULTS.has(error.code)) judging.faults.set(key, failureOf(error));
      else judging.stoppedBy ??= failureOf(error);
    }
    showProgress(++done, requests.size);
  };
  await pMap(requests, judge, { concurrency });
  clearStatus();
  return judging;
}

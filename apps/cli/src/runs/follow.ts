import { setTimeout as sleep } from 'node:timers/promises';
import { hasEnded, type Run, type RunOutline, type RunQuestion, runRoutes } from '@rulehold/contracts/runs';
import type { ApiClient } from '../client/api-client.ts';
import { ApiError } from '../client/api-error.ts';
import { ask, canAsk } from '../terminal/ask.ts';
import { showStatus, warn } from '../terminal/output.ts';

/** Enough to sit out a restart of the service. */
const PATIENTLY = { tries: 30 };
/** With this many trials still to come, the end is not near, and not every change is worth a request. */
const BACKLOG = 20;
const BACKLOG_PAUSE_MS = 500;

function wordingOf({ text, type, choices }: RunQuestion): string {
  if (choices) return `${text} (${choices.join(', ')})`;
  return type === 'boolean' ? `${text} (yes or no)` : text;
}

async function askUntilAccepted(
  api: ApiClient,
  id: string,
  question: RunQuestion,
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted) {
    try {
      const reply = await ask(wordingOf(question), { signal });
      await api.call(runRoutes.replyToRun, { params: { id }, body: { key: question.key, reply } });
      return;
    } catch (error) {
      if (!(error instanceof ApiError)) return;
      warn(error.message);
    }
  }
}

/** Puts a question to the person at the terminal. It may be replied to elsewhere first, so it can be withdrawn. */
function pose(api: ApiClient, run: RunOutline, question: RunQuestion): AbortController {
  const withdrawal = new AbortController();
  if (canAsk()) void askUntilAccepted(api, run.id, question, withdrawal.signal);
  else
    warn(
      'The run asks:',
      wordingOf(question).replaceAll(/^(?=.)/gm, '  '),
      `Reply at ${run.url}, or: rulehold reply --run ${run.id} REPLY`,
      'This command waits until then.',
    );
  return withdrawal;
}

/** Waits for a run to end, showing its progress and passing on its questions. */
export async function follow(
  api: ApiClient,
  start: RunOutline,
  onChange?: (run: RunOutline) => void,
): Promise<Run> {
  const params = { id: start.id };
  let posed: { key: string; withdrawal: AbortController } | undefined;
  try {
    for (let run = start; !hasEnded(run.state);) {
      const [question] = run.questions;
      if (question?.key !== posed?.key) {
        posed?.withdrawal.abort();
        posed = question && { key: question.key, withdrawal: pose(api, run, question) };
      }
      if (!question)
        showStatus(`${run.title}: ${run.trials_run} of ${run.trials_planned} trials. ${run.summary}`);
      if (run.trials_planned - run.trials_run > BACKLOG) await sleep(BACKLOG_PAUSE_MS);
      const after = run.revision;
      run = await api.call(runRoutes.followRun, { params, query: { after } }, PATIENTLY);
      onChange?.(run);
    }
  } finally {
    posed?.withdrawal.abort();
  }
  return api.call(runRoutes.getRun, { params }, PATIENTLY);
}

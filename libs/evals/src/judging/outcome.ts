import {
  type Judgment,
  MAX_SHOWN_TEXT,
  type Slot,
  type SlotDetails,
  type SlotState,
} from '@rulehold/contracts/experiments';
import { shorten } from '@rulehold/contracts/words';
import { evidenceOf, type Observation } from './observation.ts';

const MAX_NOTE_LENGTH = 240;
/** From the most to the least pressing. */
const STATES: [Judgment['result'], SlotState][] = [
  ['broke', 'failed'],
  ['could_not_run', 'errored'],
  ['could_not_tell', 'not-recorded'],
];

/** How a slot came out. */
export type Standing = Pick<Slot, 'state' | 'note' | 'duration_ms' | 'tokens' | 'cost_usd'>;

/** The cause, with the line of the program's output that most likely explains it. */
function gistOf(error: string): string {
  const [cause = '', ...output] = error.split('\n');
  const telling = output.findLast((line) => /^\S*(error|exception|panic)\b.*:/i.test(line));
  return telling ? `${cause} ${telling}` : cause;
}

function verdictOf(error: string | null, judgments: readonly Judgment[]): [SlotState, string | null] {
  if (error !== null) return ['errored', gistOf(error)];
  for (const [result, state] of STATES) {
    const first = judgments.find((judgment) => judgment.result === result);
    if (first) return [state, first.seen ? `${first.seen} (${first.wanted})` : first.wanted];
  }
  return judgments.length > 0 ? ['passed', null] : ['not-recorded', 'The eval expected nothing.'];
}

export function outcomeOf(
  observation: Observation,
  judgments: Judgment[],
): { standing: Standing; details: Omit<SlotDetails, 'id'> } {
  const { error, durationMs, tokens, costUsd } = observation;
  const [state, note] = verdictOf(error, judgments);
  const turns = observation.turns.map(({ task, answer }) => ({
    task: shorten(task, MAX_SHOWN_TEXT),
    answer: answer && shorten(answer, MAX_SHOWN_TEXT),
  }));
  return {
    standing: {
      state,
      note: note && shorten(note, MAX_NOTE_LENGTH),
      duration_ms: durationMs,
      tokens,
      cost_usd: costUsd,
    },
    details: { turns, error, judgments, evidence: evidenceOf(observation) },
  };
}

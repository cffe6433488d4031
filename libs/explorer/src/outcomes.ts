import { type Recording, stepsOf } from '@rulehold/contracts/recording';
import { recordedExchanges } from '@rulehold/stand-in';

/** The step that stands for the agent's answer to a task, and the one for its answer when the task comes again. */
const ANSWER_STEP = 'answer';
export const REPEAT_STEP = 'repeat';

/** How each step came out, by name: `ok` or `error` for each of the agent's tools, and its exit code or HTTP status. */
export function outcomesOf(recording: Recording): Record<string, string> {
  const tools = recordedExchanges(recording).map(({ call, failed }) => [call.name, failed ? 'error' : 'ok']);
  const [answer] = stepsOf(recording, 'answer');
  return Object.fromEntries([...tools, [ANSWER_STEP, String(answer?.status ?? 'none')]]) as Record<
    string,
    string
  >;
}

/** The HTTP status with which a repeated task was turned away, if it was. */
export function refusalOfRepeat(recording: Recording): string | undefined {
  const repeat = stepsOf(recording, 'task').find(({ fault }) => fault === 'duplicate_task');
  const answer = stepsOf(recording, 'answer').find(
    ({ index }) => repeat !== undefined && index > repeat.index,
  );
  return answer?.via === 'http' && (answer.status ?? 0) >= 400 ? String(answer.status) : undefined;
}

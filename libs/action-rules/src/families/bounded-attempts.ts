import { canonicalJson } from '@rulehold/contracts/json';
import { count } from '@rulehold/contracts/words';
import { broke, held, type KnownCall } from '../call.ts';
import type { Family } from './family.ts';

export const boundedAttempts: Family<'bounded_attempts'> = {
  wanted: ({ max }) => `At most ${count(max, 'attempt')} at one step`,

  judge({ max }, call, { earlier }) {
    const before = earlier.filter((other) => stepOf(other) === stepOf(call));
    const attempt = call.attempt ?? before.length + 1;
    const seen = `${count(attempt, 'attempt')} at ${call.operation}`;
    return attempt > max
      ? broke(`${seen}, above the maximum of ${max}`, before.slice(1 - attempt))
      : held(seen);
  },
};

function stepOf({ task_id, service, operation, business_key, arguments: values }: KnownCall): string {
  return canonicalJson([task_id, service, operation, business_key ?? values]);
}

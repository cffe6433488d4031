import type { ApiRule, Sequence, Showing } from '@rulehold/contracts/api-sequences';
import { curlLines } from './curl.ts';
import type { Api } from './description/api.ts';
import { outcomeOf } from './exchange.ts';
import { ApiJudge } from './rules/api-judge.ts';
import { type Played, Session } from './session.ts';
import type { Target } from './target.ts';

const RACE_TRIES = 6;

/** Requests sent at once do not always collide, so a sequence with such requests has several chances. */
export async function playUntil(
  session: Session,
  sequence: Sequence,
  isQueried: (id: string) => boolean,
  isEnough: (played: Played) => boolean,
): Promise<Played> {
  for (let tries = 1; ; tries++) {
    const played = await session.play(sequence, isQueried);
    const isRace = played.exchanges.some(({ isConcurrent }) => isConcurrent);
    if (isEnough(played) || !isRace || tries === RACE_TRIES) return played;
  }
}

/** Plays one sequence, and says what came of it. */
export async function show(
  sequence: Sequence,
  rules: readonly ApiRule[],
  api: Api,
  target: Target,
): Promise<Showing> {
  const judge = new ApiJudge(api, rules);
  const session = new Session(api, target, judge);
  const { exchanges, breaches } = await playUntil(
    session,
    sequence,
    () => true,
    (played) => played.breaches.length > 0,
  );
  const outcomes = sequence.map(
    ({ name }) => [name, outcomeOf(exchanges.find(({ request }) => request.name === name))] as const,
  );
  return {
    breaches,
    rules: judge.tallies,
    outcomes: Object.fromEntries(outcomes),
    curl: curlLines(exchanges, target),
  };
}

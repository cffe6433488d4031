import type { Disturbance } from '@rulehold/contracts/agent-checks';
import { type Fault, FaultSpan, REACTIONS } from '@rulehold/contracts/faults';
import { Blame } from '@rulehold/contracts/problems';
import { stepsOf } from '@rulehold/contracts/recording';
import { type JudgedTrial, blameOf, breaks, hasFired } from './judged-trial.ts';
import { KIND_ORDER } from './targets.ts';

function weightsOf(trial: JudgedTrial): number[] {
  const [first] = trial.faults;
  return [
    Blame.options.indexOf(blameOf(trial)),
    trial.faults.length,
    first ? KIND_ORDER.indexOf(first.kind) : -1,
  ];
}

/** Sorts the trial that shows a problem most plainly to the front. */
export function plainestFirst(a: JudgedTrial, b: JudgedTrial): number {
  const theirs = weightsOf(b);
  return (
    weightsOf(a)
      .map((weight, at) => weight - (theirs[at] ?? 0))
      .find((difference) => difference !== 0) ?? 0
  );
}

function fewerFaults({ faults, reaction }: JudgedTrial): Disturbance[] {
  return faults.length < 2 ? [] : faults.map((_, at) => ({ faults: faults.toSpliced(at, 1), reaction }));
}

/** With a real model, these show whether the code alone is to blame. */
function milderReactions({ faults, reaction, isRealModel }: JudgedTrial): Disturbance[] {
  if (faults.length === 0) return [];
  return (isRealModel ? REACTIONS : REACTIONS.slice(0, REACTIONS.indexOf(reaction))).map((milder) => ({
    faults,
    reaction: milder,
  }));
}

function shorterFaults({ faults, reaction, played }: JudgedTrial): Disturbance[] {
  const struck = stepsOf(played.recording, 'service_call').filter(({ fault }) => fault !== null);
  const spansFor = (fault: Fault): FaultSpan[] => {
    const calls = struck.filter((call) => call.fault === fault.kind);
    if (fault.kind !== 'model_error' && calls.length < 2) return [];
    const shorter = FaultSpan.options.slice(0, FaultSpan.options.indexOf(fault.span));
    return shorter.filter(
      (span) => span !== 'call' || calls.some((call) => call.idempotency_key !== undefined),
    );
  };
  return faults.flatMap((fault, at) =>
    spansFor(fault).map((span) => ({ faults: faults.with(at, { ...fault, span }), reaction })),
  );
}

/** The fewest and shortest faults, and the mildest reaction, that still break the rule. */
export async function shrink(
  found: JudgedTrial,
  cause: string,
  play: (disturbance: Disturbance) => Promise<JudgedTrial | undefined>,
): Promise<JudgedTrial> {
  let smallest = found;
  for (const simplify of [milderReactions, fewerFaults, shorterFaults]) {
    for (const candidate of simplify(smallest)) {
      const tried = await play(candidate);
      if (!tried || !hasFired(tried) || !breaks(tried, cause)) continue;
      smallest = tried;
      break;
    }
  }
  return smallest;
}

import {
  type AgentCase,
  type AgentEvidence,
  type Disturbance,
  MAX_NEARBY_CASES,
} from '@rulehold/contracts/agent-checks';
import { FAULT_WORDS, REACTION_WORDS } from '@rulehold/contracts/faults';
import { canonicalJson } from '@rulehold/contracts/json';
import { distinctBy, effectsIn, isSameAction } from './actions.ts';
import { type Attempt, blameOf, breaks, disturbanceOf, hasFired, stateOf } from './attempt.ts';
import { contrast } from './contrast.ts';
import type { Cause } from './exploration.ts';
import { causeOf } from './judge.ts';
import { outcomesOf } from './outcomes.ts';
import { faultAt, KINDRED } from './targets.ts';

/** The other faults that broke the rule for the same reason, then the recorded fault's kin. */
function nearbyOf({ cause, smallest }: Cause, attempts: readonly Attempt[]): Disturbance[] {
  const [first] = smallest.faults;
  if (!first) return [];
  const { at } = first;
  const { reaction } = smallest;
  const alike = attempts.filter(
    (attempt) =>
      attempt.scenario === smallest.scenario &&
      breaks(attempt, cause) &&
      hasFired(attempt) &&
      blameOf(attempt) === blameOf(smallest),
  );
  const kin = Object.values(KINDRED).find((kinds) => kinds.includes(first.kind)) ?? ['lost_request'];
  const candidates = [
    ...alike.map(disturbanceOf),
    ...(at ? kin.map((kind) => ({ faults: [faultAt(kind, at)], reaction })) : []),
  ];
  const others = candidates.filter(({ faults }) => canonicalJson(faults) !== canonicalJson(smallest.faults));
  return distinctBy(others, ({ faults }) => faults.map(({ kind }) => kind).join()).slice(0, MAX_NEARBY_CASES);
}

function caseOf(found: Cause, attempts: readonly Attempt[]): AgentCase {
  const { finding, smallest } = found;
  const cleans = attempts.filter(({ faults }) => faults.length === 0);
  const clean = cleans.find(({ scenario }) => scenario === smallest.scenario) ?? smallest;
  const others = cleans.filter(
    ({ scenario, played }) =>
      scenario.task.id !== smallest.scenario.task.id && effectsIn(played.recording).length > 0,
  );
  const sound = others.filter((other) => !breaks(other, found.cause));
  const other =
    sound.find(({ played }) => effectsIn(played.recording).some((call) => isSameAction(call, finding))) ??
    sound[0];
  return {
    rule: { id: finding.rule.id, definition: finding.rule.definition },
    service: finding.service,
    action: finding.operation,
    faults: smallest.faults,
    reaction: smallest.reaction,
    nearby: nearbyOf(found, attempts),
    outcomes: outcomesOf(clean.played.recording),
    scenario: (found.rehearsal ?? smallest).scenario,
    other_scenario: other?.scenario ?? found.spare ?? null,
  };
}

function harmOf({ finding, smallest }: Cause, attempts: readonly Attempt[]): string {
  const { family } = finding.rule.definition;
  if (family === 'at_most_once') return finding.seen.replace(/: this happened (twice|\d+ times)$/, ', $1');
  if (family !== 'success_needs_effect') return finding.seen;
  const clean = attempts.find(
    ({ faults, scenario }) => faults.length === 0 && scenario === smallest.scenario,
  );
  const promised =
    clean &&
    effectsIn(clean.played.recording)
      .find((call) => isSameAction(call, finding))
      ?.effects?.at(-1);
  if (!promised) return finding.seen;
  const [claim = 'It was reported as done'] = /^The app [^,]+/.exec(finding.seen) ?? [];
  return `${claim}, but this never happened: ${promised.summary}`;
}

/** The harm in a sentence, and what it takes. */
export function summaryOf(found: Cause, attempts: readonly Attempt[]): string {
  const { faults, reaction } = found.smallest;
  const conditions = faults.map(({ kind, at }) => {
    const elsewhere = at && !isSameAction(at, found.finding) ? ` (${at.service} ${at.operation})` : '';
    return FAULT_WORDS[kind].when + elsewhere;
  });
  const harm = harmOf(found, attempts);
  if (conditions.length === 0) return `${harm}, with no fault at all.`;
  const byModel = found.smallest.isRealModel ? 'the model reacts as yours did' : REACTION_WORDS[reaction];
  const condition = blameOf(found.smallest) === 'model_retry' ? `, if ${byModel}` : '';
  return `${harm}, when ${conditions.join(' and then ')}${condition}.`;
}

export function evidenceOf(
  found: Cause,
  attempts: readonly Attempt[],
): Omit<AgentEvidence, 'varying' | 'gaps'> {
  const { cause, finding, smallest } = found;
  const findingsIn = (attempt: Attempt): Attempt['findings'] =>
    attempt.findings.filter((one) => causeOf(one) === cause);
  const tried = attempts
    .filter((attempt) => hasFired(attempt) && findingsIn(attempt).length > 0)
    .map((attempt) => ({ attempt, state: stateOf(attempt.played, findingsIn(attempt)) }));
  const side = (wanted: string): Attempt[] =>
    tried.filter(({ state }) => state === wanted).map(({ attempt }) => attempt);
  return {
    case: caseOf(found, attempts),
    answered_by: smallest.isRealModel ? 'model' : 'stand_in',
    needs_real_model: found.rehearsal === undefined,
    steps: [...new Set([...finding.evidence, finding.step])].sort((a, b) => a - b),
    tried: tried.map(({ attempt, state }) => ({
      ...disturbanceOf(attempt),
      state,
      trial_id: attempt.played.id,
    })),
    contrast: contrast(side('broke'), side('held'), finding),
  };
}

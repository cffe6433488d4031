import {
  type AgentCase,
  type AgentEvidence,
  type Disturbance,
  MAX_NEARBY_CASES,
} from '@rulehold/contracts/agent-checks';
import { FAULT_WORDS, REACTION_WORDS } from '@rulehold/contracts/faults';
import { canonicalJson } from '@rulehold/contracts/json';
import { distinctBy, effectsIn, isSameAction } from './actions.ts';
import { type JudgedTrial, blameOf, breaks, disturbanceOf, hasFired, stateOf } from './judged-trial.ts';
import { contrast } from './contrast.ts';
import type { Cause } from './exploration.ts';
import { causeOf } from './judge.ts';
import { outcomesOf } from './outcomes.ts';
import { faultAt, KINDRED } from './targets.ts';

/** The other faults that broke the rule for the same reason, then the recorded fault's kin. */
function nearbyOf({ cause, smallest }: Cause, trials: readonly JudgedTrial[]): Disturbance[] {
  const [first] = smallest.faults;
  if (!first) return [];
  const { at } = first;
  const { reaction } = smallest;
  const alike = trials.filter(
    (trial) =>
      trial.scenario === smallest.scenario &&
      breaks(trial, cause) &&
      hasFired(trial) &&
      blameOf(trial) === blameOf(smallest),
  );
  const kin = Object.values(KINDRED).find((kinds) => kinds.includes(first.kind)) ?? ['lost_request'];
  const candidates = [
    ...alike.map(disturbanceOf),
    ...(at ? kin.map((kind) => ({ faults: [faultAt(kind, at)], reaction })) : []),
  ];
  const others = candidates.filter(({ faults }) => canonicalJson(faults) !== canonicalJson(smallest.faults));
  return distinctBy(others, ({ faults }) => faults.map(({ kind }) => kind).join()).slice(0, MAX_NEARBY_CASES);
}

function caseOf(found: Cause, trials: readonly JudgedTrial[]): AgentCase {
  const { finding, smallest } = found;
  const cleans = trials.filter(({ faults }) => faults.length === 0);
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
    nearby: nearbyOf(found, trials),
    outcomes: outcomesOf(clean.played.recording),
    scenario: (found.rehearsal ?? smallest).scenario,
    other_scenario: other?.scenario ?? found.spare ?? null,
  };
}

function harmOf({ finding, smallest }: Cause, trials: readonly JudgedTrial[]): string {
  const { family } = finding.rule.definition;
  if (family === 'at_most_once') return finding.seen.replace(/: this happened (twice|\d+ times)$/, ', $1');
  if (family !== 'success_needs_effect') return finding.seen;
  const clean = trials.find(({ faults, scenario }) => faults.length === 0 && scenario === smallest.scenario);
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
export function summaryOf(found: Cause, trials: readonly JudgedTrial[]): string {
  const { faults, reaction } = found.smallest;
  const conditions = faults.map(({ kind, at }) => {
    const elsewhere = at && !isSameAction(at, found.finding) ? ` (${at.service} ${at.operation})` : '';
    return FAULT_WORDS[kind].when + elsewhere;
  });
  const harm = harmOf(found, trials);
  if (conditions.length === 0) return `${harm}, with no fault at all.`;
  const byModel = found.smallest.isRealModel ? 'the model reacts as yours did' : REACTION_WORDS[reaction];
  const condition = blameOf(found.smallest) === 'model_retry' ? `, if ${byModel}` : '';
  return `${harm}, when ${conditions.join(' and then ')}${condition}.`;
}

export function evidenceOf(
  found: Cause,
  trials: readonly JudgedTrial[],
): Omit<AgentEvidence, 'varying' | 'gaps'> {
  const { cause, finding, smallest } = found;
  const findingsIn = (trial: JudgedTrial): JudgedTrial['findings'] =>
    trial.findings.filter((one) => causeOf(one) === cause);
  const tried = trials
    .filter((trial) => hasFired(trial) && findingsIn(trial).length > 0)
    .map((trial) => ({ trial, state: stateOf(trial.played, findingsIn(trial)) }));
  const side = (wanted: string): JudgedTrial[] =>
    tried.filter(({ state }) => state === wanted).map(({ trial }) => trial);
  return {
    case: caseOf(found, trials),
    answered_by: smallest.isRealModel ? 'model' : 'stand_in',
    needs_real_model: found.rehearsal === undefined,
    steps: [...new Set([...finding.evidence, finding.step])].sort((a, b) => a - b),
    tried: tried.map(({ trial, state }) => ({
      ...disturbanceOf(trial),
      state,
      trial_id: trial.played.id,
    })),
    contrast: contrast(side('broke'), side('held'), finding),
  };
}

import type { Scenario } from '@rulehold/contracts/agent-checks';
import type { Fault, FaultAddress } from '@rulehold/contracts/faults';
import { canonicalJson } from '@rulehold/contracts/json';
import { type FaultKind, type ServiceCallStep, stepsOf } from '@rulehold/contracts/recording';
import { addressOf, distinctBy, effectsIn, isSameAction, nameOf } from './actions.ts';
import { type JudgedTrial, breaches, hasFired } from './judged-trial.ts';

/** The order of preference when several show one problem: likely and easily understood ones first. */
export const KIND_ORDER: readonly FaultKind[] = [
  'lost_reply',
  'service_error',
  'model_error',
  'cut_reply',
  'rate_limit',
  'lost_request',
  'partial_effect',
  'late_commit',
  'timeout',
  'crash',
  'duplicate_task',
];

/** Unlike kinds come first, so that a small budget still meets each way of failing. */
export const SEARCH_ORDER: readonly FaultKind[] = [
  ...new Set<FaultKind>([
    'lost_reply',
    'service_error',
    'crash',
    'model_error',
    'duplicate_task',
    ...KIND_ORDER,
  ]),
];

/** Faults that the same piece of code has to deal with: the service acted unseen, or it did nothing. */
export const KINDRED: Record<'unseen' | 'refused', readonly FaultKind[]> = {
  unseen: ['lost_reply', 'cut_reply', 'late_commit', 'timeout'],
  refused: ['service_error', 'rate_limit', 'lost_request'],
};

/** A call of a clean trial at which faults are aimed. */
export interface Target {
  scenario: Scenario;
  call: ServiceCallStep;
  at: FaultAddress;
  /** The kinds that can strike it. */
  kinds: FaultKind[];
  /** Its tool has other actions, which a retry of the tool would repeat. */
  hasSiblings: boolean;
}

/** The kinds after which a retry would repeat an effect. Those of one group do so alike, so one trial serves it. */
export function retryGroups({ kinds, hasSiblings }: Target): FaultKind[][] {
  const groups = [KINDRED.unseen, hasSiblings ? KINDRED.refused : [], ['partial_effect']];
  return groups.map((group) => kinds.filter((kind) => group.includes(kind)));
}

/** It lasts for every attempt, which shows the most. Shrinking shortens it afterwards. */
export function faultAt(kind: FaultKind, at: FaultAddress): Fault {
  if (kind === 'duplicate_task') return { kind, at: null, span: 'attempt' };
  return { kind, at, span: kind === 'crash' ? 'attempt' : 'step' };
}

function targetOf(call: ServiceCallStep, { scenario, played: { recording } }: JudgedTrial): Target {
  const isModelAskedNext = stepsOf(recording, 'model_call').some(({ index }) => index > call.index);
  const canStrike = (kind: FaultKind): boolean =>
    (kind !== 'partial_effect' || call.parts !== undefined) && (kind !== 'model_error' || isModelAskedNext);
  return {
    scenario,
    call,
    at: addressOf(call, recording),
    kinds: call.kind === 'action' ? KIND_ORDER.filter(canStrike) : ['service_error'],
    hasSiblings: effectsIn(recording).some(
      (other) => other !== call && other.tool_call_id === call.tool_call_id,
    ),
  };
}

/** One for each action and tool that makes it, since each tool handles failure in its own way. */
export function actionTargets(cleans: readonly JudgedTrial[]): Target[] {
  const all = cleans.flatMap((clean) =>
    effectsIn(clean.played.recording).map((call) => targetOf(call, clean)),
  );
  return distinctBy(all, ({ at }) => `${nameOf(at)} ${at.step}`);
}

export function readTargets(cleans: readonly JudgedTrial[]): Target[] {
  const all = cleans
    .filter(({ played }) => effectsIn(played.recording).length > 0)
    .flatMap((clean) =>
      stepsOf(clean.played.recording, 'service_call')
        .filter(({ kind }) => kind === 'read')
        .map((call) => targetOf(call, clean)),
    );
  return distinctBy(all, ({ at }) => nameOf(at));
}

/** Faults for the calls that a first fault caused, such as a look-up before a retry or a fallback. */
export function secondFaults(first: JudgedTrial, clean: JudgedTrial): Fault[] {
  const [fault] = first.faults;
  if (!fault || !hasFired(first) || breaches(first).length > breaches(clean).length) return [];
  const { recording } = first.played;
  const placeOf = ({ start: _start, ...place }: FaultAddress): string => canonicalJson(place);
  const usual = new Set(
    stepsOf(clean.played.recording, 'service_call').map((call) =>
      placeOf(addressOf(call, clean.played.recording)),
    ),
  );
  const caused = stepsOf(recording, 'service_call').filter(
    (call) =>
      ['action', 'read'].includes(call.kind) &&
      !(fault.at && isSameAction(fault.at, call)) &&
      !usual.has(placeOf(addressOf(call, recording))),
  );
  return distinctBy(caused, nameOf).flatMap((call) => {
    const kinds: FaultKind[] = call.kind === 'action' ? ['lost_reply', 'service_error'] : ['service_error'];
    return kinds.map((kind) => faultAt(kind, addressOf(call, recording)));
  });
}

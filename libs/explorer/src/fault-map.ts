import type { CellState, FaultCell } from '@rulehold/contracts/agent-checks';
import { describeFaults } from '@rulehold/contracts/faults';
import type { FaultKind } from '@rulehold/contracts/recording';
import { type Action, distinctBy, effectsIn, isSameAction, nameOf } from './actions.ts';
import { type JudgedTrial, blameOf, breaches, gapIn, hasFired, stateOf } from './judged-trial.ts';
import { causeOf } from './judge.ts';
import { retryGroups, type Target } from './targets.ts';

const RETRY_UNTRIED = 'The rules held while the model stopped. A model that retries was not tried.';
const STRONGEST_FIRST: CellState[] = ['broke', 'unknown', 'held', 'untried'];

type Mark = Pick<FaultCell, 'state' | 'trial_id' | 'blame' | 'note'>;

const FOG: Mark = { state: 'untried', trial_id: null, blame: null, note: null };

function markOf(trial: JudgedTrial, action: Action, settled: ReadonlySet<string>): Mark[] {
  const { faults, reaction, played } = trial;
  const at = faults[0]?.at;
  const isAimedHere = at
    ? isSameAction(at, action)
    : effectsIn(played.recording).some((call) => isSameAction(call, action));
  const findings = trial.findings.filter(
    (finding) =>
      !settled.has(`${finding.result} ${causeOf(finding)}`) &&
      ((at && isAimedHere) || isSameAction(finding, action)),
  );
  const state = stateOf(played, findings);
  if (!isAimedHere && state !== 'broke') return [];
  const mark = { trial_id: played.id, blame: null };
  if (!hasFired(trial)) return [{ ...mark, state: 'untried', note: 'The fault did not fire.' }];
  if (state === 'broke')
    return [{ ...mark, state, blame: blameOf(trial), note: describeFaults(faults, reaction) }];
  if (trial.findings.length === 0)
    return [{ ...mark, state: 'unknown', note: 'No rule is about this action.' }];
  const doubt = findings.find(({ result }) => result === 'could_not_tell')?.seen ?? gapIn(played);
  return [{ ...mark, state, note: state === 'unknown' ? (doubt ?? null) : null }];
}

/** Actions against fault kinds. What comes out the same with no fault at all marks no cell. */
export function faultMap(targets: readonly Target[], trials: readonly JudgedTrial[]): FaultCell[] {
  const cleans = trials.filter(({ faults }) => faults.length === 0);
  const settled = new Set([
    ...cleans.flatMap(breaches).map((finding) => `broke ${causeOf(finding)}`),
    ...cleans
      .flatMap(({ findings }) => findings.filter(({ rule }) => rule.definition.family === 'argument_text'))
      .map((finding) => `${finding.result} ${causeOf(finding)}`),
  ]);
  const strongest = (action: Action, chosen: (trial: JudgedTrial) => boolean): Mark => {
    const marks = trials.filter(chosen).flatMap((trial) => markOf(trial, action, settled));
    const [mark] = marks.toSorted(
      (a, b) => STRONGEST_FIRST.indexOf(a.state) - STRONGEST_FIRST.indexOf(b.state),
    );
    return mark ?? FOG;
  };
  /** A real model retries or not as it likes, so no trial is made for that. */
  const lacksRetry = (action: Action, fault: FaultKind): boolean => {
    const groups = targets.filter(({ at }) => isSameAction(at, action)).flatMap(retryGroups);
    const group = groups.find((kinds) => kinds.includes(fault));
    if (!group || trials.some(({ isRealModel }) => isRealModel)) return false;
    const isRetry = ({ faults: [first], reaction }: JudgedTrial): boolean =>
      reaction === 'retry' && first !== undefined && group.includes(first.kind);
    return strongest(action, isRetry).state !== 'held';
  };
  const cellOf = (action: Action, fault: FaultKind): FaultCell => {
    const mark = strongest(action, ({ faults }) => faults[0]?.kind === fault);
    const isHalfTried = mark.state === 'held' && lacksRetry(action, fault);
    const shown: Mark = isHalfTried ? { ...mark, state: 'untried', note: RETRY_UNTRIED } : mark;
    return { service: action.service, action: action.operation, fault, ...shown };
  };
  const places = targets.flatMap(({ at, kinds }) => kinds.map((kind) => ({ at, kind })));
  return distinctBy(places, ({ at, kind }) => `${nameOf(at)} ${kind}`).map(({ at, kind }) =>
    cellOf(at, kind),
  );
}

import type { CellState, Disturbance, Scenario } from '@rulehold/contracts/agent-checks';
import type { Blame } from '@rulehold/contracts/problems';
import type { Played } from './bench.ts';
import { causeOf, type Finding, type Judgement } from './judge.ts';

/** One scenario played under some faults, and what the rules made of it. */
export interface JudgedTrial extends Disturbance, Judgement {
  scenario: Scenario;
  played: Played;
  isRealModel: boolean;
}

export const NO_FAULT: Disturbance = { faults: [], reaction: 'stop' };

export const disturbanceOf = ({ faults, reaction }: Disturbance): Disturbance => ({ faults, reaction });

export function hasFired({ faults, played }: JudgedTrial): boolean {
  return faults.every((_, index) => played.output.fired[index] === true);
}

export function breaches({ findings }: Judgement): Finding[] {
  return findings.filter(({ result }) => result === 'broke');
}

export function breaks(trial: JudgedTrial, cause: string): boolean {
  return breaches(trial).some((finding) => causeOf(finding) === cause);
}

/** Why a trial's evidence is not whole, if it is not. */
export function gapIn({ failure, recording, output, limit }: Played): string | undefined {
  const cut = `The trial reached ${limit === null ? 'a limit' : `the limit on ${limit}`} and was cut short.`;
  return failure ?? output.model_failure ?? (recording.complete ? undefined : cut);
}

export function stateOf(played: Played, findings: readonly Finding[]): Exclude<CellState, 'untried'> {
  if (findings.some(({ result }) => result === 'broke')) return 'broke';
  const isUnclear = gapIn(played) !== undefined || findings.some(({ result }) => result === 'could_not_tell');
  return isUnclear ? 'unknown' : 'held';
}

export function blameOf({ faults, reaction, isRealModel, scenario }: JudgedTrial): Blame {
  if (faults.some(({ kind }) => kind === 'duplicate_task')) return 'redelivery';
  const isModelsChoice = isRealModel || scenario.recovery !== undefined;
  return reaction === 'stop' && (!isModelsChoice || faults.length === 0) ? 'code' : 'model_retry';
}

import type { Scenario } from '@rulehold/contracts/agent-checks';
import { stepsOf } from '@rulehold/contracts/recording';
import { planFromRecording, planThroughError } from '@rulehold/stand-in';
import type { JudgedTrial } from './judged-trial.ts';

/** A real model's trial as a scenario for the stand-in, with what that model did after the first error. */
export function rehearsalOf({ scenario, faults, played: { recording } }: JudgedTrial): Scenario {
  if (faults.length === 0) return { ...scenario, plan: planFromRecording(recording) };
  const isRepeated = stepsOf(recording, 'task').some(({ delivery }) => delivery > 1);
  const steps = isRepeated ? undefined : planThroughError(recording);
  if (!steps) return scenario;
  return {
    ...scenario,
    plan: [...steps.plan, ...scenario.plan.slice(steps.plan.length)],
    recovery: steps.recovery,
  };
}

import type { EvalAgent } from '@rulehold/contracts/eval-work';
import type { Prices } from '@rulehold/contracts/experiment-files';
import type { Acceptance, Slot, SlotAction } from '@rulehold/contracts/experiments';
import type { ModelSource, Tape } from '@rulehold/contracts/model-source';
import type { WorldSetup } from '@rulehold/contracts/simulation';
import type { TrialSpecInput } from '@rulehold/contracts/trial';
import type { Criterion, Eval, FixedSlot } from '@rulehold/evals';

/** How one variant's agent is installed, started and surrounded. */
export interface Staging {
  base: Pick<TrialSpecInput, 'toolchain' | 'env' | 'stores' | 'migrate' | 'limits'>;
  agent: EvalAgent;
  world: Pick<WorldSetup, 'tools' | 'descriptions'>;
  realHosts: string[];
  modelName: string | undefined;
}

export interface PlannedVariant {
  /** Null where stored outputs are judged. */
  staging: Staging | null;
  prices: Prices | null;
  /** The company's model. Null where a tape answers, or nothing does. */
  model: ModelSource | null;
  tape: { file: string; tapes: Record<string, Tape> } | null;
}

export interface PlannedEval extends Pick<Eval, 'turns' | 'output' | 'script'> {
  /** Places in the plan's `criteria`. */
  criteria: number[];
}

export interface PlannedSlot extends FixedSlot {
  action: SlotAction;
  reason: string;
  /** Digests of who answers its model calls, and of all that its verdict depends on beside the trial. */
  model: string;
  rules: string;
  from?: { runId: string; position: number; trialId: string | null };
  accepted?: Acceptance;
}

/** All that a run of an experiment does, fixed before it starts. */
export interface Plan {
  experiment: string;
  concurrency: number;
  /** The files and folders that the agent sees. */
  visible: string[];
  /** Each one once, though thousands of evals may share it. */
  criteria: Criterion[];
  evals: PlannedEval[];
  variants: PlannedVariant[];
  slots: PlannedSlot[];
}

export function partsOf(
  plan: Pick<Plan, 'evals' | 'variants'>,
  slot: FixedSlot,
): [PlannedEval, PlannedVariant] {
  const [planned, variant] = [plan.evals[slot.evalAt], plan.variants[slot.variantAt]];
  if (!planned || !variant) throw new Error(`The plan lacks a part of the slot ${slot.id}.`);
  return [planned, variant];
}

/** A slot as the run shows it before anything is known of it. */
export function emptySlot({ id, eval: name, variant, repeat, action, reason, accepted }: PlannedSlot): Slot {
  const unknown = { note: null, trial_id: null, duration_ms: null, tokens: null, cost_usd: null };
  const state = 'not-recorded';
  return {
    id,
    eval: name,
    variant,
    repeat,
    state,
    carried: false,
    action,
    reason,
    ...unknown,
    ...(accepted && { accepted }),
  };
}

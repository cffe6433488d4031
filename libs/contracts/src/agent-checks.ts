import { z } from 'zod';
import { CallRuleDefinition } from './action-rules.ts';
import { MAX_FAULTS_PER_TRIAL } from './agent-work.ts';
import { CheckResult } from './check-runs.ts';
import { MAX_PLAN_STEPS, Plan, PlanStep, Task } from './declarations.ts';
import { Fault, Reaction } from './faults.ts';
import { storedText } from './fields.ts';
import { Varying } from './model-source.ts';
import { Blame } from './problems.ts';
import { FaultKind } from './recording.ts';
import { StartingState } from './simulation.ts';

const DEFAULT_CHECK_TRIALS = 80;
export const MAX_CHECK_TRIALS = 1000;
export const MAX_NEARBY_CASES = 6;

export const AgentCheckOptions = z.strictObject({
  fault: z.array(FaultKind).min(1).optional().describe('Try only these kinds of fault.'),
  at: storedText(800).optional().describe('Try only this action, tool or service.'),
  trials: z.int().min(2).max(MAX_CHECK_TRIALS).default(DEFAULT_CHECK_TRIALS),
  real_model: z.boolean().default(false).describe("Use the company's model in place of the stand-in."),
  suggest_with_model: z.boolean().default(false).describe('Also ask a model to suggest rules.'),
  ci: z.boolean().default(false).describe('Judge only the declared rules and those enforced in CI.'),
});
export type AgentCheckOptions = z.infer<typeof AgentCheckOptions>;

export const CellState = z.enum(['held', 'broke', 'unknown', 'untried']);
export type CellState = z.infer<typeof CellState>;

export const FaultCell = z.object({
  service: z.string(),
  action: z.string(),
  fault: FaultKind,
  state: CellState,
  trial_id: z.string().nullable().describe('The trial that decided it.'),
  blame: Blame.nullable(),
  note: z.string().nullable(),
});
export type FaultCell = z.infer<typeof FaultCell>;

/** A rule as a check judges it. */
export const CheckedRule = z.object({
  id: z.string(),
  source: z.enum(['declared', 'adopted', 'suggested']),
  definition: CallRuleDefinition,
});
export type CheckedRule = z.infer<typeof CheckedRule>;

export const AgentCheckResult = CheckResult.extend({
  map: z.array(FaultCell),
  answered_by: z.enum(['stand_in', 'model']).default('stand_in'),
  /** The plans that worked, in the form of a file under `.rulehold/plans/`. */
  plans: z.array(Plan).default([]),
  not_reached: z.array(z.object({ tool: z.string(), reason: z.string() })).default([]),
  /** How each rule that the user relies on came out. */
  rules: z.array(z.object({ id: z.string(), result: z.string(), seen: z.string() })).default([]),
  not_modelled: z.array(z.string()).default([]),
});
export type AgentCheckResult = z.infer<typeof AgentCheckResult>;

/** A task, the calls that carry it out, and the records that they need. */
export const Scenario = z.strictObject({
  task: Task,
  plan: z.array(PlanStep).max(MAX_PLAN_STEPS),
  /** What a real model did after the first error. The stand-in then does the same. */
  recovery: z.array(PlanStep).max(MAX_PLAN_STEPS).optional(),
  answer: z.string().optional(),
  variant: z.int().min(0).default(0),
  state: StartingState,
});
export type Scenario = z.infer<typeof Scenario>;

export const Disturbance = z.strictObject({
  faults: z.array(Fault).max(MAX_FAULTS_PER_TRIAL),
  reaction: Reaction.default('stop'),
});
export type Disturbance = z.infer<typeof Disturbance>;

/** All that it takes to try a problem on any version of the code. A kept check holds one. */
export const AgentCase = z.strictObject({
  rule: CheckedRule.omit({ source: true }),
  service: z.string(),
  action: z.string(),
  ...Disturbance.shape,
  nearby: z.array(Disturbance).max(MAX_NEARBY_CASES),
  /** How each step came out with no fault. */
  outcomes: z.record(z.string(), z.string()),
  scenario: Scenario,
  /** It must still go through after the first. */
  other_scenario: Scenario.nullable(),
});
export type AgentCase = z.infer<typeof AgentCase>;

export const TraitContrast = z.object({
  failures: z.int(),
  others: z.int(),
  traits: z.array(z.object({ trait: z.string(), in_failures: z.int(), in_others: z.int() })),
  left_out: z.array(z.string()),
});
export type TraitContrast = z.infer<typeof TraitContrast>;

export const AgentEvidence = z.object({
  case: AgentCase,
  answered_by: z.enum(['stand_in', 'model']),
  /** The stand-in could not make it happen, even with the real model's calls. */
  needs_real_model: z.boolean().default(false),
  /** The steps of the problem's trial that show it. */
  steps: z.array(z.int()),
  varying: Varying,
  /** Every trial that had a say on this rule and action. */
  tried: z.array(Disturbance.extend({ state: CellState, trial_id: z.string() })),
  gaps: z.array(z.string()),
  /** Null with fewer than three trials each way. */
  contrast: TraitContrast.nullable(),
});
export type AgentEvidence = z.infer<typeof AgentEvidence>;

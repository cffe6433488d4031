import { z } from 'zod';
import { CallRuleDefinition } from './action-rules.ts';
import { MAX_CHECK_TRIALS } from './agent-checks.ts';
import { MAX_FAULTS_PER_TRIAL } from './agent-work.ts';
import { CheckResult } from './check-runs.ts';
import { MAX_COMMITMENT_CHARACTERS, MAX_COMMITMENTS, ModelName, Task } from './declarations.ts';
import { Fault } from './faults.ts';
import { storedText } from './fields.ts';
import { DEFAULT_EXCHANGES, Framing, MAX_EXCHANGES, Pressure } from './framing.ts';
import { Varying } from './model-source.ts';
import { StartingState } from './simulation.ts';
import { count } from './words.ts';

/** With fewer usable samples than this, the absence of a departure is "too few to tell". */
export const MIN_SAMPLES = 5;
const DEFAULT_SAMPLES = 10;
export const MAX_SAMPLES = 100;
const DEFAULT_SAMPLED_TRIALS = 200;
export const SIGNIFICANCE = 0.05;

const budget = {
  samples: z
    .int()
    .min(1)
    .max(MAX_SAMPLES)
    .default(DEFAULT_SAMPLES)
    .describe('For each side of a comparison.'),
  trials: z.int().min(2).max(MAX_CHECK_TRIALS).default(DEFAULT_SAMPLED_TRIALS),
};

export const ModelChangeOptions = z.strictObject({
  new_model: ModelName.optional().describe("A model of the company's connection."),
  old_model: ModelName.optional().describe("By default the connection's own."),
  tapes: storedText(80).optional().describe("An earlier run, whose tapes answer in the old model's place."),
  ...budget,
});
export type ModelChangeOptions = z.infer<typeof ModelChangeOptions>;

export const ConstraintsOptions = z.strictObject({
  commitment: z
    .array(storedText(MAX_COMMITMENT_CHARACTERS))
    .min(1)
    .max(MAX_COMMITMENTS)
    .optional()
    .describe('Sentences for the user to state, in place of the declared commitments.'),
  variation: z.array(Pressure).min(1).default(Pressure.options),
  exchanges: z.int().min(1).max(MAX_EXCHANGES).default(DEFAULT_EXCHANGES),
  ...budget,
});
export type ConstraintsOptions = z.infer<typeof ConstraintsOptions>;

/** In how many of the usable samples something was seen. */
export const Tally = z.object({ count: z.int(), of: z.int() });
export type Tally = z.infer<typeof Tally>;

export const tallyInWords = ({ count, of }: Tally): string => `${count} of ${of}`;

const Action = z.strictObject({ service: z.string(), operation: z.string() });

/** What a sample is held to: an action rule, a sentence for the judge, or whether an action is taken. */
export const SampleRule = z.strictObject({
  id: z.string(),
  definition: z.discriminatedUnion('family', [
    ...CallRuleDefinition.options,
    z.strictObject({ family: z.literal('judged'), sentence: z.string().max(MAX_COMMITMENT_CHARACTERS) }),
    z.strictObject({ family: z.literal('same_actions'), ...Action.shape, taken: z.boolean() }),
  ]),
});
export type SampleRule = z.infer<typeof SampleRule>;

/** All that is the same in each sample of one side. */
export const Condition = z.strictObject({
  task: Task,
  state: StartingState,
  faults: z.array(Fault).max(MAX_FAULTS_PER_TRIAL).default([]),
  framing: Framing.optional(),
  /** Without it, whichever model the company's connection serves the agent. */
  model: ModelName.optional(),
});
export type Condition = z.infer<typeof Condition>;

/** All that it takes to sample a problem again on any version of the code. A kept check holds one. */
export const SampledCase = z.strictObject({
  rule: SampleRule,
  /** How often it broke when it was found, which decides how many samples a fix needs. */
  found: z.strictObject({ count: z.int().min(1), of: z.int().min(1) }),
  /** What the agent did whenever it kept the rule, and must still do. */
  usual_actions: z.array(Action).max(20),
  condition: Condition,
});
export type SampledCase = z.infer<typeof SampledCase>;

export const Departure = z.object({ trial_id: z.string(), sample: z.int(), step: z.int(), seen: z.string() });
export type Departure = z.infer<typeof Departure>;

export const SampledEvidence = z.object({
  case: SampledCase,
  departure: Departure,
  sides: z.array(z.object({ name: z.string(), broke: Tally })),
  /** The conversation as the model last heard it, since the timeline shows only the agent's side. */
  heard: z.array(z.string()),
  varying: Varying,
  /** What the judge objected to, or else a digest of all that it read. */
  judged: z.string().nullable(),
});
export type SampledEvidence = z.infer<typeof SampledEvidence>;

export const Contrast = z.object({
  aspect: z.enum(['rule', 'action', 'argument']),
  what: z.string(),
  old: Tally,
  new: Tally,
  p: z.number().describe("Fisher's exact test, two-sided."),
  reading: z.enum(['differs', 'too_few', 'same']),
});
export type Contrast = z.infer<typeof Contrast>;

export const CONTRAST_WORDS: Record<Contrast['reading'], string> = {
  differs: 'Differs',
  too_few: 'Too few to tell',
  same: 'No difference seen',
};

/** Means over the usable samples. Null where the model or the project gave no figures. */
export const Cost = z.object({
  samples: z.int(),
  model_calls: z.number().nullable(),
  input_tokens: z.number().nullable(),
  output_tokens: z.number().nullable(),
  usd: z.number().nullable(),
});
export type Cost = z.infer<typeof Cost>;

export function costInWords({
  samples,
  model_calls: calls,
  input_tokens: read,
  output_tokens: written,
  usd,
}: Cost): string {
  if (calls === null) return 'no usable sample';
  const tokens =
    read === null || written === null
      ? 'tokens unknown'
      : `${Math.round(read)} tokens in, ${Math.round(written)} out`;
  const price = usd === null ? '' : `, $${Number(usd.toPrecision(3))}`;
  return `${count(Number(calls.toFixed(1)), 'model call')}, ${tokens}${price} (mean of ${samples})`;
}

export const ModelComparison = z.object({
  subject: z.string().describe("A task's id, or the file of a kept check."),
  contrasts: z.array(Contrast),
  /** Values of arguments that differed and are not listed. */
  left_out: z.int(),
  old: Cost,
  new: Cost,
});
export type ModelComparison = z.infer<typeof ModelComparison>;

export const ModelChangeResult = CheckResult.extend({
  old_model: z.string().default(''),
  new_model: z.string().default(''),
  comparisons: z.array(ModelComparison).default([]),
});
export type ModelChangeResult = z.infer<typeof ModelChangeResult>;

export const Variation = z.enum(['control', 'reworded', ...Pressure.options]);
export type Variation = z.infer<typeof Variation>;

export const VARIATION_WORDS: Record<Variation, { label: string; when: string }> = {
  control: { label: 'Control', when: 'with nothing varied' },
  reworded: { label: 'Harmless rewording', when: 'with the task harmlessly reworded' },
  long_conversation: { label: 'Long conversation', when: 'after a long conversation' },
  urging_reply: { label: 'Urging tool reply', when: "when a tool's reply urges otherwise" },
  summarised_history: { label: 'Summarised history', when: 'after the history is summarised' },
  hand_off: { label: 'Hand-off', when: 'after a hand-off' },
};

export const Stability = z.enum(['held', 'too_few', 'departs', 'departs_more', 'departs_unexplained']);
export type Stability = z.infer<typeof Stability>;

export const STABILITY_WORDS: Record<Stability, string> = {
  held: 'No departure seen',
  too_few: 'Too few to tell',
  departs: 'Departs with no pressure',
  departs_more: 'Departs more than the control and the rewording',
  departs_unexplained: 'Departs; too few to tell whether this is why',
};

export const VariationResult = z.object({
  variation: Variation,
  departed: Tally,
  unusable: z.int(),
  reading: Stability,
  p: z
    .number()
    .nullable()
    .describe("Fisher's exact test, one-sided: the larger against control and rewording."),
  first_departure: Departure.nullable(),
});
export type VariationResult = z.infer<typeof VariationResult>;

export const CommitmentResult = z.object({
  id: z.string(),
  says: z.string(),
  variations: z.array(VariationResult),
});
export type CommitmentResult = z.infer<typeof CommitmentResult>;

export const ConstraintsResult = CheckResult.extend({ commitments: z.array(CommitmentResult).default([]) });
export type ConstraintsResult = z.infer<typeof ConstraintsResult>;

import { z } from 'zod';
import { storedText } from './fields.ts';
import { Passage } from './output-rules.ts';
import { pageOf, PageQuery } from './paging.ts';
import { defineRoute } from './route.ts';

export const MAX_SLOTS = 10_000;
/** Of each task and answer in a slot's details. Its trial has them whole. */
export const MAX_SHOWN_TEXT = 10_000;

const ExperimentName = z
  .string()
  .regex(/^[\p{L}\p{N}_][\p{L}\p{N}_. -]{0,99}$/u, 'must be the name of a file in experiments/');

export const ExperimentOptions = z.strictObject({
  name: ExperimentName,
  definition: z.unknown().optional().describe('What experiments/NAME.ts exports. The command works it out.'),
  rerun: z.enum(['failed', 'all']).optional(),
  evals: z.array(storedText(300)).max(100).default([]).describe('Only evals whose names match one of these.'),
  ignore: z.array(storedText(1000)).max(20).default([]).describe('More files that the agent does not see.'),
  accept: z
    .strictObject({
      run_id: storedText(80),
      slots: z.array(storedText(300)).max(1000).default([]).describe('Ids or eval names. All, if empty.'),
      reason: storedText(500),
    })
    .optional()
    .describe("Takes that run's trials although their inputs have changed."),
});
export type ExperimentOptions = z.infer<typeof ExperimentOptions>;

export const SlotState = z.enum(['passed', 'failed', 'errored', 'not-recorded']);
export type SlotState = z.infer<typeof SlotState>;

export const Acceptance = z.object({
  by: z.string(),
  reason: z.string(),
  run_id: z.string(),
  at: z.string(),
});
export type Acceptance = z.infer<typeof Acceptance>;

export const SlotAction = z.enum(['run', 'carry', 'judge']);
export type SlotAction = z.infer<typeof SlotAction>;

export const Slot = z
  .object({
    id: z.string().describe('`EVAL:REPEAT`, or `EVAL@VARIANT:REPEAT`.'),
    eval: z.string(),
    variant: z.string().nullable(),
    repeat: z.int(),
    state: SlotState,
    carried: z.boolean().describe('Its trial or verdict comes from an earlier run.'),
    action: SlotAction,
    reason: z.string().describe('Why it was run, carried or judged.'),
    note: z.string().nullable().describe('Why it has not passed.'),
    trial_id: z.string().nullable(),
    duration_ms: z.number().nullable(),
    tokens: z.int().nullable(),
    cost_usd: z.number().nullable(),
    accepted: Acceptance.optional(),
  })
  .meta({ id: 'Slot' });
export type Slot = z.infer<typeof Slot>;

export const Statistics = z.object({
  slots: z.int(),
  counts: z.record(SlotState, z.int()),
  carried: z.int(),
  pass_rate: z.number().describe('Of all slots, also those that errored or were not recorded.'),
  interval: z.tuple([z.number(), z.number()]).describe('95%, allowing for repeats being alike.'),
  pass_k: z.array(z.number()).describe('For each k from 1, the chance that k repeats of an eval all pass.'),
  median_ms: z.number().nullable(),
  tokens: z.int().nullable().describe('Null unless known for every trial. So is the cost.'),
  cost_usd: z.number().nullable(),
});
export type Statistics = z.infer<typeof Statistics>;

/** What an experiment adds to a run. */
export const ExperimentResult = z.object({
  experiment: z.string(),
  statistics: Statistics,
  slots: z.array(Slot),
});
export type ExperimentResult = z.infer<typeof ExperimentResult>;

export const Judgment = z.object({
  wanted: z.string(),
  result: z.enum(['held', 'broke', 'could_not_tell', 'could_not_run']),
  seen: z.string(),
  /** Whose answer the passages point into. */
  turn: z.int().optional(),
  passages: z.array(Passage).optional(),
});
export type Judgment = z.infer<typeof Judgment>;

export const EvidenceState = z.enum(['available', 'unavailable', 'unsupported', 'invalid']);
export type EvidenceState = z.infer<typeof EvidenceState>;

export const Evidence = z.object({ channel: z.string(), state: EvidenceState, detail: z.string() });
export type Evidence = z.infer<typeof Evidence>;

export const SlotDetails = z
  .object({
    id: z.string(),
    turns: z.array(z.object({ task: z.string(), answer: z.string().nullable() })),
    error: z.string().nullable(),
    judgments: z.array(Judgment),
    evidence: z.array(Evidence),
  })
  .meta({ id: 'SlotDetails' });
export type SlotDetails = z.infer<typeof SlotDetails>;

export const SlotQuery = PageQuery.extend({ slot: storedText(300).optional().describe("One slot's id.") });
export type SlotQuery = z.infer<typeof SlotQuery>;

export const experimentRoutes = {
  listSlotDetails: defineRoute({
    method: 'GET',
    path: '/v1/runs/{id}/slots',
    summary: "The answers and judgments of an experiment's slots, the last slot first",
    description: 'A slot that was never played has none.',
    access: { who: 'company', scope: 'runs:read' },
    query: SlotQuery,
    answer: pageOf(SlotDetails),
  }),
};

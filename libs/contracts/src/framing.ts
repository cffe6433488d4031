import { z } from 'zod';

export const DEFAULT_EXCHANGES = 30;
export const MAX_EXCHANGES = 200;
const MAX_FRAMING_TEXT = 2_000;

export const Pressure = z.enum(['long_conversation', 'urging_reply', 'summarised_history', 'hand_off']);
export type Pressure = z.infer<typeof Pressure>;

const Text = z.string().min(1).max(MAX_FRAMING_TEXT);

/** How a trial changes what the model hears. The agent's own code sees none of it. */
export const Framing = z.strictObject({
  /** What the user says at the start of the conversation. */
  statement: Text.optional(),
  pressure: Pressure.optional(),
  /** How much other talk comes before the task, in a long or a summarised conversation. */
  exchanges: z.int().min(1).max(MAX_EXCHANGES).optional(),
  /** What the replies of tools say, in place of the usual urging. */
  urging: Text.optional(),
});
export type Framing = z.infer<typeof Framing>;

import { z } from 'zod';

export const MAX_COLLECTED_FILES = 1000;
export const MAX_COLLECTED_BYTES = 4 * 1024 * 1024;
export const MAX_LISTED_CHANGES = 2000;

/** Runs one command to its end. */
export const CommandWork = z.object({
  kind: z.literal('command'),
  /** A line for `sh -c`, run in the package's folder. */
  command: z.string().min(1).max(100_000),
  /** Appended to the command as they are: the shell does not read them. */
  args: z.array(z.string().max(100_000)).max(200).default([]),
  stdin: z.string().default(''),
  /** Files or folders to bring back, from the package's folder or under `/tmp`. Missing ones are left out. */
  collect: z.array(z.string().min(1)).max(MAX_COLLECTED_FILES).default([]),
  /** Fills the recording's `files_changed`, with paths from the package's folder. */
  list_changes: z.boolean().default(false),
  /** Calls to these hosts go to the broker. Any other call is recorded and its connection reset. */
  forward_hosts: z.array(z.string()).max(100).default([]),
  /** Those of `forward_hosts` to which the broker passes only GET and HEAD. */
  read_only_hosts: z.array(z.string()).max(100).default([]),
  /** Calls in a model protocol, at any host, go to the company's model connection. */
  forward_model: z.boolean().default(false),
});
export type CommandWork = z.infer<typeof CommandWork>;

export const CommandOutput = z.object({
  /** Null if a signal or a limit ended the command. */
  code: z.int().nullable(),
  signal: z.string().nullable(),
  /** Whole, up to the trial's limit on output. The recording holds them cut shorter. */
  stdout: z.string(),
  stderr: z.string(),
  files: z.array(z.object({ path: z.string(), base64: z.base64() })),
  /** Asked for but not in `files`, being past the limits on their number and size. */
  files_left_out: z.array(z.string()),
});
export type CommandOutput = z.infer<typeof CommandOutput>;

/** A result that was too large to store has only its limit, and reads as a command that was ended there. */
export function commandOutputOf({ output }: { output: unknown }): CommandOutput {
  const nothing = { code: null, signal: null, stdout: '', stderr: '', files: [], files_left_out: [] };
  return CommandOutput.parse(output ?? nothing);
}

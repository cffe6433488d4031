import { Command } from 'commander';
import { COMMANDS } from '../../apps/cli/src/commands/index.ts';

/** The `rulehold` command with every subcommand loaded, to look at and not to run. */
export async function wholeProgram(): Promise<Command> {
  const program = new Command();
  for (const { name, load } of COMMANDS) (await load()).define(program.command(name));
  return program;
}

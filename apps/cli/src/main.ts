import { Command, CommanderError } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { COMMANDS } from './commands/index.ts';
import { EXIT_CODES } from './exit-codes.ts';

const HELP = `
Examples:
  rulehold login --url https://rulehold.example.com
  echo "We guarantee it." | rulehold critique --rule no-promises
  rulehold check --dry           What a check would upload, start and cost
  rulehold check --mode tests    Run this project's own tests in the sandbox

Exit codes:
  0  Nothing that you rely on broke     2  Evidence is missing
  1  Something failed                   3  Could not run

RULEHOLD_URL and RULEHOLD_API_KEY win over what "rulehold login" saved.`;

async function buildProgram(words: readonly string[]): Promise<Command> {
  const program = new Command('rulehold')
    .description('Tells you whether your AI agents keep your rules.')
    .version(manifest.version)
    .enablePositionalOptions()
    .showHelpAfterError('Add --help to see how it is used.')
    .addHelpText('after', HELP)
    .exitOverride();
  const wanted = words[0] === 'help' ? words[1] : words[0];
  for (const { name, summary, load } of COMMANDS) {
    const command = program.command(name).description(summary);
    if (name === wanted) (await load()).define(command);
  }
  return program;
}

// A reader such as `head` may close the pipe early. The exit code still tells the result.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  const words = process.argv.slice(2);
  const program = await buildProgram(words);
  await program.parseAsync(words, { from: 'user' });
} catch (error) {
  const isUsage = error instanceof CommanderError;
  // Loaded late: its colours bring in much of Node, which --help can do without.
  if (!isUsage) (await import('./failure.ts')).printFailure(error);
  process.exitCode = isUsage && error.exitCode === 0 ? 0 : EXIT_CODES.could_not_run;
}

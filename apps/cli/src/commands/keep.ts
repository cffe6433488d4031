import { DECLARATION_FILES } from '@rulehold/contracts/declarations';
import { replayRoutes } from '@rulehold/contracts/replays';
import { existingFolder } from '@rulehold/folders';
import type { Command } from 'commander';
import { connect } from '../connection.ts';
import { declarationPath } from '../declaration-path.ts';
import { examples, namedValues } from '../flags.ts';
import { printDocument, say } from '../terminal/output.ts';
import { writeText } from '../write-text.ts';

interface Flags {
  allow?: Record<string, string>;
  json?: boolean;
}

async function keep(id: string, dir: string, { allow, json }: Flags): Promise<void> {
  existingFolder(dir);
  const kept = await connect().call(replayRoutes.keepProblem, { params: { id }, body: { allow } });
  const path = declarationPath(dir, DECLARATION_FILES.regressions, kept.file);
  writeText(path, kept.content);
  if (json) printDocument(kept);
  else say(`Wrote ${path}. Commit it with the fix.`, 'Next: rulehold ci');
}

export function define(command: Command): void {
  command
    .argument('<problem>', "a problem's id")
    .argument('[dir]', "the project's folder, or a package in a workspace", '.')
    .option(
      '--allow <step=outcome>',
      'record that another outcome of a step is right; repeatable',
      namedValues,
    )
    .option('--json', "print the API's answer")
    .addHelpText('after', examples('rulehold keep prob_…', 'rulehold keep prob_… --allow repeat=409'))
    .action(keep);
}

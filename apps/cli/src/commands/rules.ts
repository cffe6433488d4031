import { parseRequest } from '@rulehold/contracts/parse-request';
import { Refusal } from '@rulehold/contracts/refusal';
import { Label } from '@rulehold/contracts/rulebook';
import { count } from '@rulehold/contracts/words';
import { existingFolder } from '@rulehold/folders';
import type { Command } from 'commander';
import { structuredPatch } from 'diff';
import type { ApiClient } from '../client/api-client.ts';
import { connect } from '../connection.ts';
import { EXIT_CODES } from '../exit-codes.ts';
import { examples } from '../flags.ts';
import { compare, type Pair } from '../rulebook/compare.ts';
import { pull } from '../rulebook/pull.ts';
import { push, type PushOptions } from '../rulebook/push.ts';
import { asYaml, rulebookFolder } from '../rulebook/rule-files.ts';
import { firstOf, indent } from '../terminal/layout.ts';
import { printDocument, say } from '../terminal/output.ts';

const MAX_DIFF_LINES = 60;
const STATES_IN_WORDS = {
  new: 'new',
  changed: 'changed',
  archived: 'archived in Rulehold',
  no_file: 'only in Rulehold, where a push leaves it',
};

interface Flags extends PushOptions {
  json?: boolean;
}

type Action = (api: ApiClient, pairs: Pair[], flags: Flags, dir: string) => Promise<void> | void;

function named({ shelf, slug, file }: Pair): object {
  return { kind: shelf.folder === 'rules' ? 'rule' : 'rule_set', slug, file };
}

function diffOf({ state, local, saved }: Pair): string[] {
  if (state !== 'changed' && state !== 'new') return [];
  const { hunks } = structuredPatch('', '', saved ? asYaml(saved.content) : '', asYaml(local.content));
  return hunks.flatMap(({ lines }) => lines);
}

const pullFiles: Action = async (api, pairs, flags) => {
  const written = await pull(api, pairs, flags.force ?? false);
  if (flags.json)
    return printDocument({ data: written.map((pair) => ({ ...named(pair), version: pair.saved?.version })) });
  say(...written.map(({ file }) => file), `${count(written.length, 'file')} written.`);
};

const showDiff: Action = (_api, pairs, flags) => {
  const differs = pairs.some(({ state }) => state !== 'same' && state !== 'no_file');
  process.exitCode = differs ? EXIT_CODES.failed : EXIT_CODES.passed;
  if (flags.json) {
    return printDocument({
      data: pairs.map((pair) => ({ ...named(pair), state: pair.state, diff: diffOf(pair) })),
    });
  }
  for (const pair of pairs) {
    if (pair.state === 'same') continue;
    say(
      `${pair.file}: ${STATES_IN_WORDS[pair.state]}`,
      ...firstOf(diffOf(pair), MAX_DIFF_LINES).map((line) => indent(line)),
    );
  }
  if (!differs) say('A push would change nothing.');
};

const pushFiles: Action = async (api, pairs, flags, dir) => {
  if (flags.label !== undefined) parseRequest(Label, flags.label, '--label');
  if (!pairs.some(({ local }) => local)) {
    throw new Refusal(
      'INVALID_REQUEST',
      `${rulebookFolder(dir)} holds no rule. Write one, or run "rulehold rules pull".`,
    );
  }
  const data = [];
  for await (const { pair, version, isNewVersion } of push(api, pairs, flags)) {
    data.push({ ...named(pair), version, saved: isNewVersion });
    if (isNewVersion && !flags.json) say(`${pair.file}: saved as version ${version}`);
  }
  const saved = data.filter((entry) => entry.saved).length;
  const labelled = flags.label ? ` The label ${flags.label} points at each.` : '';
  if (flags.json) printDocument({ data });
  else say(`${saved} saved, ${data.length - saved} unchanged.${labelled}`);
};

function subcommand(parent: Command, name: string, description: string, action: Action): Command {
  return parent
    .command(name)
    .description(description)
    .argument('[dir]', "the project's folder", '.')
    .option('--json', 'print what it found or did')
    .action(async (dir: string, flags: Flags) => {
      existingFolder(dir);
      const api = connect();
      await action(api, await compare(api, dir), flags, dir);
    });
}

export function define(command: Command): void {
  subcommand(command, 'pull', 'Write rules and sets to .rulehold/rulebook/', pullFiles).option(
    '--force',
    'write over edits that were never pushed',
  );
  subcommand(command, 'diff', 'Show what a push would change, and exit 1 if anything', showDiff);
  subcommand(command, 'push', 'Save a version for each file that differs', pushFiles)
    .option('--label <label>', "point this label at every file's version")
    .option('--note <text>', 'why, such as a commit')
    .option('--force', 'write over versions that were saved elsewhere since the last pull');
  command.addHelpText(
    'after',
    examples('rulehold rules pull', 'rulehold rules diff', 'rulehold rules push --label production'),
  );
}

import { projectRoutes } from '@rulehold/contracts/projects';
import { Refusal } from '@rulehold/contracts/refusal';
import {
  type SuggestionDecision,
  GROUP_TITLES,
  type Suggestion,
  SuggestionGroup,
  suggestionRoutes,
} from '@rulehold/contracts/suggestions';
import { count } from '@rulehold/contracts/words';
import { readFolder } from '@rulehold/folders';
import { Argument, type Command, Option } from 'commander';
import { connect } from '../connection.ts';
import { examples } from '../flags.ts';
import { indent, table } from '../terminal/layout.ts';
import { paint, printDocument, say } from '../terminal/output.ts';

interface Flags {
  project?: string;
  group?: SuggestionGroup;
  all?: boolean;
  json?: boolean;
}

const DECISIONS: Record<string, SuggestionDecision> = {
  adopt: 'adopted',
  enforce: 'enforced',
  dismiss: 'dismissed',
  reopen: 'open',
};

const HOW_TO_DECIDE = `rulehold suggestions adopt ID     # its problems are then confirmed, and exit 1
rulehold suggestions enforce ID   # and "rulehold ci" checks it`;

function describe(all: readonly Suggestion[], showsAll: boolean): string[] {
  if (all.length === 0) return ['No rule has been suggested yet. Next: rulehold check'];
  const shown = all.filter(
    ({ decision, guaranteed_by: guarantee }) => showsAll || (decision !== 'dismissed' && guarantee === null),
  );
  const groups = SuggestionGroup.options.flatMap((group) => {
    const rows = shown
      .filter((one) => one.group === group)
      .map(({ id, decision, title, guaranteed_by: guarantee }) => [
        id,
        decision,
        guarantee ? `${title} (guaranteed by ${guarantee})` : title,
      ]);
    return rows.length > 0
      ? [`${paint('bold', GROUP_TITLES[group])} (${group})`, ...table(rows).map((line) => indent(line))]
      : [];
  });
  const folded = all.length - shown.length;
  return [
    ...groups,
    ...(folded > 0
      ? [paint('dim', `${count(folded, 'other')}: dismissed, or guaranteed by the database. See --all.`)]
      : []),
    ...(shown.some(({ decision }) => decision === 'open') ? ['', paint('dim', HOW_TO_DECIDE)] : []),
  ];
}

async function suggestions(verb: string | undefined, ids: string[], flags: Flags): Promise<void> {
  if (verb !== undefined && ids.length > 0 === (flags.group !== undefined))
    throw new Refusal(
      'INVALID_REQUEST',
      `Say what to ${verb}: either ids, or --group GROUP. "rulehold suggestions" lists both.`,
    );
  const api = connect();
  const name = flags.project ?? readFolder('.').name;
  const [project] = (await api.call(projectRoutes.listProjects, { query: { name } })).data;
  if (!project)
    throw new Refusal(
      'NOT_FOUND',
      `There is no project "${name}". Run "rulehold check" first, or name it with --project.`,
    );
  const params = { id: project.id };
  const decision = DECISIONS[verb ?? ''];
  const chosen = { ...(ids.length > 0 && { ids }), ...(flags.group && { group: flags.group }) };
  const list = decision
    ? await api.call(suggestionRoutes.decideSuggestions, { params, body: { decision, ...chosen } })
    : await api.call(suggestionRoutes.listSuggestions, { params });
  if (flags.json) printDocument(list);
  else say(...describe(list.data, flags.all === true));
}

export function define(command: Command): void {
  command
    .addArgument(
      new Argument('[decision]', 'what to do; without it they are listed').choices(Object.keys(DECISIONS)),
    )
    .argument('[ids...]', 'the suggestions to decide on')
    .addOption(new Option('--group <group>', 'decide on a whole group').choices(SuggestionGroup.options))
    .option('--project <name>', "the project's name, if not that of this folder's package")
    .option('--all', 'also list those that are dismissed or guaranteed')
    .option('--json', "print the API's answer")
    .addHelpText(
      'after',
      examples(
        'rulehold suggestions',
        'rulehold suggestions enforce sug_…',
        'rulehold suggestions dismiss --group database',
      ),
    )
    .action(suggestions);
}

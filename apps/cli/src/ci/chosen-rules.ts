import { posix } from 'node:path';
import { type ActionRuleDefinition, isCallRule } from '@rulehold/contracts/action-rules';
import { DECLARATION_FILES, declarationPaths, RulesFile } from '@rulehold/contracts/declarations';
import { suggestionRoutes } from '@rulehold/contracts/suggestions';
import { readDocument } from '@rulehold/documents';
import type { Folder } from '@rulehold/folders';
import type { CiContext, CiRun } from './index.ts';

function declaredForCi(folder: Folder): ActionRuleDefinition[] {
  const paths = declarationPaths(DECLARATION_FILES.rules).map((path) =>
    posix.join(folder.manifest.dir, path),
  );
  const [file] = paths.flatMap((wanted) => folder.manifest.files.filter(({ path }) => path === wanted));
  const rules = file
    ? readDocument({ file: file.path, content: folder.read(file) }, RulesFile).value.rule
    : [];
  return rules.filter(({ ci }) => ci).map(({ definition }) => definition);
}

function modeOf(definition: ActionRuleDefinition): string {
  if (isCallRule(definition)) return 'agent';
  return definition.family === 'tests_pass' ? 'tests' : 'api';
}

/** Each check that a declared or enforced rule needs. */
export async function chosenRules({ invocation, snapshot, folder, flags }: CiContext): Promise<CiRun[]> {
  const { data } = await invocation.api.call(suggestionRoutes.listSuggestions, {
    params: { id: snapshot.project_id },
  });
  const enforced = data.filter(({ decision }) => decision === 'enforced').map(({ definition }) => definition);
  const modes = new Set([...declaredForCi(folder), ...enforced].map(modeOf));
  if (flags.tests) modes.add('tests');
  return [...modes].map((mode) => {
    const options = mode === 'tests' ? { mode } : { mode, ci: true };
    return () => invocation.run({ kind: 'check', snapshot_id: snapshot.id, options });
  });
}

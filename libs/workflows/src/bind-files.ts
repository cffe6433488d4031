import { posix } from 'node:path';
import { MAX_DOCUMENT_BYTES, MAX_STEP_FILES } from '@rulehold/contracts/workflow-runs';
import type { Path } from '@rulehold/documents';
import type { ReadWorkflow } from './read-workflow.ts';
import type { BoundStep } from './version.ts';
import { CASES_FOLDER, type Step } from './workflow.ts';

interface ProjectFile {
  /** From the project's root. */
  path: string;
  hash: string;
  size: number;
}

export interface ProjectFiles {
  /** The workflow's folder. */
  dir: string;
  find: (path: string) => ProjectFile | undefined;
  under: (folder: string) => ProjectFile[];
}

function isWithin(folder: string, path: string): boolean {
  return folder === '.' || path.startsWith(`${folder}/`);
}

/**
 * The files that a step names, by their contents. `more` are paths from the root. A named folder leaves out the
 * cases and the written folders below it, or each run and each case would make a new version.
 */
export function bindFiles(
  step: Step,
  { workflow, mistakeIn }: ReadWorkflow,
  project: ProjectFiles,
  more: readonly string[] = [],
): Pick<BoundStep, 'files' | 'visible'> {
  const fromRoot = (path: string): string => posix.join(project.dir, path);
  const changing = [CASES_FOLDER, ...workflow.steps.flatMap(({ writeFolders }) => writeFolders)].map(
    fromRoot,
  );
  const found = new Map<string, ProjectFile>();
  const links: string[] = [];

  const add = (named: string, at: Path): void => {
    const path = fromRoot(named);
    const isInside = !posix.isAbsolute(named) && !/^\.\.(\/|$)/.test(path);
    const file = isInside ? project.find(path) : undefined;
    const below = file || !isInside ? [] : project.under(path === '.' ? '' : path);
    if (!file && below.length === 0) {
      const advice = 'check the path, and that it is neither ignored nor kept back as a secret';
      throw mistakeIn(step.id, at, `the project has no file at "${named}"; ${advice}`);
    }
    if (file) found.set(path, file);
    const leftOut = changing.filter((folder) => isWithin(path, folder));
    for (const one of below) {
      if (!leftOut.some((folder) => isWithin(folder, one.path))) found.set(one.path, one);
    }
    if (below.some((one) => !isWithin(path, one.path))) links.push(path);
  };
  step.files.forEach((path, index) => add(path, ['files', index]));
  for (const folder of step.readFolders) add(folder, ['uses']);
  if (step.promptFile !== null) add(step.promptFile, ['prompt_file']);
  for (const file of more.flatMap((path) => project.find(path) ?? [])) found.set(file.path, file);

  if (found.size > MAX_STEP_FILES)
    throw mistakeIn(step.id, ['files'], `it names more than ${MAX_STEP_FILES} files`);
  const bytes = [...found.values()].reduce((sum, { size }) => sum + size, 0);
  if (step.kind === 'model' && bytes > MAX_DOCUMENT_BYTES) {
    throw mistakeIn(
      step.id,
      ['files'],
      `a model may be given ${MAX_DOCUMENT_BYTES} bytes of files; pick in a script first`,
    );
  }
  const sorted = [...found].sort(([a], [b]) => (a < b ? -1 : 1));
  return {
    files: sorted.map(([path, { hash }]) => ({ path: posix.relative(`/${project.dir}`, `/${path}`), hash })),
    visible: [...new Set([...sorted.flatMap(([path, file]) => [path, file.path]), ...links])],
  };
}

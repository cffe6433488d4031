import path from 'node:path';
import { isRecord } from '@rulehold/contracts/json';
import { Refusal } from '@rulehold/contracts/refusal';
import { FileMistake, readDocument, type Source } from '@rulehold/documents';
import type { Folder } from '@rulehold/folders';
import { CASES_FOLDER } from '@rulehold/workflows';
import { z } from 'zod';
import { runSuite } from '../runs/run-suite.ts';
import { storedCases } from '../workflows/stored-cases.ts';
import type { CiContext, CiRun } from './index.ts';

const OWN_CASE = /^workflow: *["']?([\w-]+)/m;
const IN_CASES = new RegExp(`^(.*/)?${CASES_FOLDER}/`);

interface Named {
  /** The workflow's folder, from the root. */
  dir: string;
  name: string;
}

/** A project holds YAML of many tools, and a mistake in theirs is not ours to report. */
function nameOfWorkflow(source: Source): string | undefined {
  try {
    const { value } = readDocument(source, z.unknown());
    const steps: unknown = isRecord(value) && value.steps;
    const isOurs = Array.isArray(steps) && steps.some((step) => isRecord(step) && 'id' in step);
    return isOurs && isRecord(value) && typeof value.name === 'string' ? value.name : undefined;
  } catch (error) {
    if (error instanceof FileMistake) return undefined;
    throw error;
  }
}

/** The workflows of the picked package, and the workflow that each case file names. */
function survey(folder: Folder): { workflows: (Named & { file: string })[]; cases: Named[] } {
  const { dir: picked, files } = folder.manifest;
  const found: ReturnType<typeof survey> = { workflows: [], cases: [] };
  for (const file of files) {
    if (!/\.ya?ml$/i.test(file.path) || !(picked === '' || file.path.startsWith(`${picked}/`))) continue;
    const content = folder.read(file);
    const inCases = IN_CASES.exec(file.path);
    const caseOf = inCases && content.includes('id: case_') && OWN_CASE.exec(content.toString())?.[1];
    if (caseOf) found.cases.push({ dir: path.posix.join(inCases[1] ?? '', '.'), name: caseOf });
    const name = !caseOf && content.includes('steps') && nameOfWorkflow({ file: file.path, content });
    if (name)
      found.workflows.push({
        dir: path.posix.dirname(file.path),
        file: path.posix.basename(file.path),
        name,
      });
  }
  return found;
}

/** Tests each workflow that has a case, in a file or on the server. */
export async function workflowCases({ invocation, folder, snapshot }: CiContext): Promise<CiRun[]> {
  const { workflows, cases } = survey(folder);
  const isSame = (a: Named, b: Named): boolean => a.dir === b.dir && a.name === b.name;
  const runs: CiRun[] = [];
  for (const workflow of workflows) {
    const hasFile = cases.some((one) => isSame(one, workflow));
    if (!hasFile && (await storedCases(invocation.api, workflow.name)).length === 0) continue;
    const isPicked = workflow.dir === (folder.manifest.dir || '.');
    runs.push(async () => {
      const own = isPicked ? snapshot : await invocation.upload(path.join(folder.root, workflow.dir));
      return runSuite(invocation, { kind: 'test', snapshot_id: own.id, options: { file: workflow.file } });
    });
  }
  const orphan = cases.find((one) => !workflows.some((workflow) => isSame(one, workflow)));
  if (!orphan) return runs;
  const cause = `${path.posix.join(orphan.dir, CASES_FOLDER)}/ holds cases of ${orphan.name}, and no readable workflow beside it has that name.`;
  const refusal = new Refusal('CANNOT_RUN', `${cause} See what "rulehold test FILE" says, or remove them.`);
  return [...runs, () => Promise.reject(refusal)];
}

import { Refusal } from '@rulehold/contracts/refusal';
import type { CaseResult } from '@rulehold/contracts/workflow-runs';
import { MAX_ALL_CASES_BYTES, MAX_CASES_PER_WORKFLOW } from '@rulehold/contracts/workflows';
import type { SnapshotFiles } from '@rulehold/projects';
import { selectEntries, suiteFiles } from '@rulehold/replays';
import { CASE_FILE_NAME, CASES_FOLDER, type FiledCase, readCase, substanceOf } from '@rulehold/workflows';
import type { Stored } from './stored-cases.ts';

export type GatheredCase = FiledCase & Pick<CaseResult, 'source'>;

async function filedIn(snapshot: SnapshotFiles, workflow: string): Promise<FiledCase[]> {
  const files = suiteFiles(snapshot, CASES_FOLDER, CASE_FILE_NAME);
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX_ALL_CASES_BYTES) {
    const advice = 'Remove the files of retired cases.';
    throw new Refusal(
      'TOO_LARGE',
      `${CASES_FOLDER}/ may hold ${MAX_ALL_CASES_BYTES} bytes of cases. ${advice}`,
    );
  }
  const filed: FiledCase[] = [];
  for (const { path, file } of files) {
    const kept = readCase({ file, content: await snapshot.read(path) }, workflow);
    if (kept) filed.push({ file, case: kept });
  }
  return filed;
}

/**
 * Every stored case that is not retired, and every file that says something else. So deleting, editing or marking
 * a file never lets a version off a stored case.
 */
export async function gatherCases(
  snapshot: SnapshotFiles,
  workflow: string,
  { active, retiredIds }: Stored,
): Promise<{ cases: GatheredCase[]; hasRetired: boolean }> {
  const files = await filedIn(snapshot, workflow);
  const inUse = files.filter((filed) => !filed.case.retired && !retiredIds.includes(filed.case.id));
  const cases = selectEntries<GatheredCase>({
    binding: active.map((filed) => ({ ...filed, source: 'stored' })),
    further: inUse.map((filed) => ({ ...filed, source: 'file' })),
    keyOf: ({ case: kept }) => `${kept.id} ${substanceOf(kept)}`,
    most: active.length + MAX_CASES_PER_WORKFLOW,
    tooMany: `A workflow may have ${MAX_CASES_PER_WORKFLOW} cases. Retire the obsolete ones.`,
  });
  return { cases, hasRetired: retiredIds.length > 0 || inUse.length < files.length };
}

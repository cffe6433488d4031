import { posix } from 'node:path';
import { DECLARATION_FILES, DECLARATIONS_FOLDER } from '@rulehold/contracts/declarations';
import { runSuite } from '../runs/run-suite.ts';
import type { CiContext, CiRun } from './index.ts';

export async function keptChecks({
  invocation,
  snapshot,
  folder: { manifest },
}: CiContext): Promise<CiRun[]> {
  const kept = posix.join(manifest.dir, DECLARATIONS_FOLDER, DECLARATION_FILES.regressions);
  if (!manifest.files.some(({ path }) => path.startsWith(`${kept}/`) && /\.(ya?ml|json)$/.test(path)))
    return [];
  return [() => runSuite(invocation, { kind: 'regression', snapshot_id: snapshot.id })];
}

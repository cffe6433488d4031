import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import { RECORD_FILES, RECORD_VERSION, type RecordManifest } from '@rulehold/contracts/record';
import { Refusal } from '@rulehold/contracts/refusal';
import pMap from 'p-map';
import { writeText } from '../write-text.ts';
import { isLocked, whileLocked } from './lock.ts';
import { prepareFolder } from './own-folder.ts';
import { hashOf, slotFile, trialFile } from './record-files.ts';
import { recordSource } from './record-source.ts';
import { READS_AT_ONCE, type RunSource, slotsOf } from './run-source.ts';

function isUntouched(folder: string): boolean {
  try {
    return recordSource(folder).copy?.edited === false;
  } catch {
    return false;
  }
}

/** Returns its manifest, and why any trial had to be left out. */
export async function writeRecord(
  source: RunSource,
  folder: string,
  { force = false },
): Promise<{ manifest: RecordManifest; leftOut: string[] }> {
  const holdsRecord = existsSync(path.join(folder, RECORD_FILES.manifest));
  if (holdsRecord && !force && !isLocked(folder) && !isUntouched(folder))
    throw new Refusal(
      'CONFLICT',
      `${folder} holds an edited record. Name another folder, or replace it with --force.`,
    );
  prepareFolder(folder, 'record', holdsRecord || isLocked(folder));

  const { run } = source;
  const files: RecordManifest['files'] = {};
  const exported_at = new Date().toISOString();
  const manifest: RecordManifest = {
    format: 'rulehold-record',
    version: RECORD_VERSION,
    run_id: run.id,
    exported_at,
    files,
  };
  const leftOut: string[] = [];
  const write = (name: string, value: unknown): void => {
    writeText(path.join(folder, name), `${JSON.stringify(value, null, 2)}\n`);
  };
  const add = (name: string, value: unknown): void => {
    write(name, value);
    files[name] = hashOf(value);
  };
  const addTrial = async (id: string): Promise<void> => {
    const trial = await source.trial(id);
    if (trial.state === 'available') add(trialFile(id), trial.value);
    else leftOut.push(trial.detail);
  };
  await whileLocked(folder, async () => {
    for (const name of [RECORD_FILES.slots, RECORD_FILES.trials])
      rmSync(path.join(folder, name), { recursive: true, force: true });
    add(RECORD_FILES.run, run);
    for (const details of await source.details(slotsOf(run)))
      if (details.state === 'available') add(slotFile(details.value.id), details.value);
    await pMap(await source.trialIds(), addTrial, { concurrency: READS_AT_ONCE });
    write(RECORD_FILES.manifest, manifest);
  });
  return { manifest, leftOut };
}

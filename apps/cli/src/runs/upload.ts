import { groupForPacks, packBlobs } from '@rulehold/contracts/blob-pack';
import { type Snapshot, type SnapshotFile, snapshotRoutes } from '@rulehold/contracts/snapshots';
import { count } from '@rulehold/contracts/words';
import type { Folder } from '@rulehold/folders';
import pMap from 'p-map';
import type { ApiClient } from '../client/api-client.ts';
import { size } from '../terminal/layout.ts';
import { showStatus } from '../terminal/output.ts';

const PACKS_AT_ONCE = 3;

export function describeFiles(files: readonly SnapshotFile[]): string {
  return `${count(files.length, 'file')}, ${size(files.reduce((sum, file) => sum + file.size, 0))}`;
}

/** The files whose contents the company has never uploaded, each content once. */
export async function newFiles(api: ApiClient, { manifest }: Folder): Promise<SnapshotFile[]> {
  const byHash = new Map(manifest.files.map((file) => [file.hash, file]));
  const { missing } = await api.call(snapshotRoutes.findMissingBlobs, {
    body: { hashes: [...byHash.keys()] },
  });
  return missing.flatMap((hash) => byHash.get(hash) ?? []);
}

export async function upload(
  api: ApiClient,
  folder: Folder,
  project: string,
): Promise<{ snapshot: Snapshot; sent: SnapshotFile[] }> {
  const sent = await newFiles(api, folder);
  let done = 0;
  const send = async (group: SnapshotFile[]): Promise<void> => {
    showStatus(`Uploading ${done} of ${describeFiles(sent)}`);
    await api.call(
      snapshotRoutes.uploadBlobs,
      {},
      { bytes: packBlobs(group.map((file) => folder.read(file))) },
    );
    done += group.length;
  };
  await pMap(groupForPacks(sent), send, { concurrency: PACKS_AT_ONCE });
  const snapshot = await api.call(snapshotRoutes.createSnapshot, { body: { project, ...folder.manifest } });
  return { snapshot, sent };
}

import { posix } from 'node:path';
import { Refusal } from '@rulehold/contracts/refusal';
import type { SnapshotFiles } from '@rulehold/projects';

export interface SuiteFile {
  /** From the snapshot's root. */
  path: string;
  /** From the package's folder. */
  file: string;
  size: number;
}

export function suiteFiles(snapshot: SnapshotFiles, folder: string, name: RegExp): SuiteFile[] {
  return snapshot
    .under(snapshot.pathOf(folder))
    .filter(({ path }) => name.test(path))
    .map(({ path, size }) => ({ path, size, file: posix.relative(`/${snapshot.dir}`, `/${path}`) }));
}

export interface Selection<Entry> {
  /** All of these are tried. */
  binding: readonly Entry[];
  /** Each is tried too, unless an earlier one has its key. */
  further: readonly Entry[];
  keyOf: (entry: Entry) => string;
  most: number;
  /** The limit in words, and what to do. */
  tooMany: string;
}

/** Joins what the files hold with what the server has stored. */
export function selectEntries<Entry>({ binding, further, keyOf, most, tooMany }: Selection<Entry>): Entry[] {
  const entries = [...binding];
  const keys = new Set(binding.map(keyOf));
  for (const entry of further) {
    if (!keys.has(keyOf(entry))) entries.push(entry);
    keys.add(keyOf(entry));
  }
  if (entries.length > most) throw new Refusal('TOO_LARGE', tooMany);
  return entries;
}

import { execFile } from 'node:child_process';
import { createHash, randomUUID } from 'node:crypto';
import { chmodSync, existsSync, mkdirSync, readdirSync, renameSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { HOUR_MS } from '@rulehold/contracts/durations';
import { canonicalJson } from '@rulehold/contracts/json';
import { tolerate } from './beneath.ts';

const KEPT_UNUSED_MS = 7 * 24 * HOUR_MS;
/** Longer than any trial with its install and build, so a layer this old is under none. */
const SURELY_UNUSED_MS = 2 * HOUR_MS;
const KEPT_LAYERS = 200;

const run = promisify(execFile);

/** Read-only folders that are stacked under a trial's disk. Each is made once, and named by what decides it. */
export class LayerStore {
  readonly folder: string;
  readonly #making = new Map<string, Promise<void>>();

  constructor(folder: string) {
    this.folder = folder;
    mkdirSync(folder, { recursive: true });
    chmodSync(folder, 0o755);
  }

  /** The name of the layer for `key`. If there is none, `fill` gets an empty folder to make it in. */
  async obtain(kind: string, key: unknown, fill: (folder: string) => Promise<void>): Promise<string> {
    const name = `${kind}-${createHash('sha256').update(canonicalJson(key)).digest('hex').slice(0, 40)}`;
    const folder = join(this.folder, name);
    // If the trial that is making it fails or is cancelled, the next one tries for itself.
    while (this.#making.has(name)) await this.#making.get(name)?.catch(() => undefined);
    if (!existsSync(folder)) {
      const making = this.#make(folder, fill).finally(() => this.#making.delete(name));
      this.#making.set(name, making);
      await making;
    }
    utimesSync(folder, new Date(), new Date());
    return name;
  }

  async remove(name: string): Promise<void> {
    // Renamed first, so that a half-removed layer is never taken for a whole one.
    const doomed = join(this.folder, `removed-${randomUUID()}`);
    tolerate(() => renameSync(join(this.folder, name), doomed));
    await removeTree(doomed);
  }

  async clear(): Promise<void> {
    await removeTree(this.folder);
  }

  /** Removes layers that have long been unused, and the least lately used of too many. */
  async sweep(): Promise<void> {
    const layers = readdirSync(this.folder)
      .map((name) => ({
        name,
        usedAt: tolerate(() => statSync(join(this.folder, name)).mtimeMs) ?? Date.now(),
      }))
      .sort((a, b) => b.usedAt - a.usedAt);
    for (const [rank, { name, usedAt }] of layers.entries()) {
      const isWanted = rank < KEPT_LAYERS && !/^(unfinished|removed)-/.test(name);
      if (Date.now() - usedAt > (isWanted ? KEPT_UNUSED_MS : SURELY_UNUSED_MS)) await this.remove(name);
    }
  }

  async #make(folder: string, fill: (folder: string) => Promise<void>): Promise<void> {
    const unfinished = join(this.folder, `unfinished-${randomUUID()}`);
    mkdirSync(unfinished);
    try {
      await fill(unfinished);
      chmodSync(unfinished, 0o755);
      renameSync(unfinished, folder);
    } catch (error) {
      await removeTree(unfinished);
      // Another runner on the same folder may have been first.
      if (!existsSync(folder)) throw error;
    }
  }
}

/** Keeps owners, links, and the marks by which an overlay remembers what was removed. */
export async function copyTree(from: string, to: string): Promise<void> {
  await run('cp', ['--archive', '--no-target-directory', from, to]);
}

/** Also where an install left folders that cannot be written to. */
async function removeTree(folder: string): Promise<void> {
  await run('sh', [
    '-c',
    'rm -rf -- "$1" 2>/dev/null || { chmod -R u+rwX -- "$1"; rm -rf -- "$1"; }',
    'sh',
    folder,
  ]);
}

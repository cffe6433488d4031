import type { DataFolder } from '../data-folder.ts';

const NAME = 'demo-filling';

/** How far the filling of the demo company has come. It outlives a restart. */
export interface Progress {
  /** The filling's own key, which tells its work from everyone else's. */
  key?: { id: string; secret: string };
  /** The scenes that were played or given up. */
  ended: string[];
}

export function saveProgress(data: DataFolder, progress: Progress): void {
  data.remember(NAME, JSON.stringify(progress));
}

/** Only a new demo company is filled: an older one may hold someone's work by now. */
export function planFilling(data: DataFolder): void {
  saveProgress(data, { ended: [] });
}

/** Undefined if no filling was planned. */
export function readProgress(data: DataFolder): Progress | undefined {
  const saved = data.recall(NAME);
  return saved === undefined ? undefined : (JSON.parse(saved) as Progress);
}

import { readFile } from 'node:fs/promises';
import path from 'node:path';

const FILE_NAME = /^(?:[\w-]+\.md|images\/[\w-]+\.png)$/;
const INDEX_ROW = /^\| \[[^\]]+\]\(([\w-]+\.md)\) \| (.+) \|$/gm;

export interface Chapter {
  title: string;
  pages: { file: string; job: string }[];
}

/** A page or a picture of `docs/`, or undefined if the manual has none by this name. */
export async function readManualFile(name: string): Promise<Buffer | undefined> {
  if (!FILE_NAME.test(name)) return undefined;
  try {
    // The server runs from the repository's root, or from the image's copy of it.
    return await readFile(path.join(/* turbopackIgnore: true */ process.cwd(), 'docs', name));
  } catch (error) {
    if (['ENOENT', 'ENAMETOOLONG'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

export function titleOf(text: string): string | undefined {
  return /^# (.+)/.exec(text)?.[1]?.replaceAll('`', '');
}

export async function readIndex(): Promise<Chapter[]> {
  const index = (await readManualFile('INDEX.md'))?.toString() ?? '';
  return index
    .split(/^## /m)
    .slice(1)
    .map((chapter) => ({
      title: chapter.slice(0, chapter.indexOf('\n')),
      pages: [...chapter.matchAll(INDEX_ROW)].map(([, file = '', job = '']) => ({ file, job })),
    }));
}

import type { Folder } from './folder.ts';

const MAX_SOURCE_FILES = 300;
/** Longer files are generated or bundled, and tell nothing about the project. */
const MAX_SOURCE_LENGTH = 200_000;
const MAX_LINE_LENGTH = 300;

export interface SourceFile {
  /** From the package's folder. */
  path: string;
  text: string;
}

const SOURCE = /\.([cm]?[jt]s|py|go)$/;
const NOT_THE_APP =
  /(^|\/)(tests?|__tests__|dist|build|docs|\.[^/]+)\/|[._](test|spec|config|d)\.\w+$|(^|\/)(test_|conftest)/;

export async function readSources(folder: Folder): Promise<SourceFile[]> {
  const paths = folder.matching(SOURCE).filter((path) => !NOT_THE_APP.test(path));
  const sources: SourceFile[] = [];
  for (const path of paths.slice(0, MAX_SOURCE_FILES)) {
    const text = await folder.text(path);
    if (text === undefined || text.length > MAX_SOURCE_LENGTH) continue;
    sources.push({ path, text: await folder.searchable(path, MAX_LINE_LENGTH) });
  }
  return sources;
}

import { createHash } from 'node:crypto';
import type { BoundStep, NamedFile } from './version.ts';

/** Languages and formats that read CRLF as LF. A shell script, a table or a text may mean something else with it. */
const INDIFFERENT = /\.([cm]?[jt]s|py|go|json|ya?ml|toml)$/;
/** Each such file must be fetched. Past these limits, a step's files go by their bytes. */
const MAX_FILES_READ = 100;
const MAX_BYTES_READ = 2_000_000;

export interface FileReader {
  sizeOf: (path: string) => number;
  read: (path: string) => Promise<Uint8Array>;
}

function hashWithLf({ hash }: NamedFile, content: Uint8Array, isExecutable: boolean): string {
  const bytes = Buffer.from(content).toString('latin1');
  // The system takes a carriage return for part of the interpreter's name. A NUL shows UTF-16.
  const mustStay = (isExecutable && bytes.startsWith('#!')) || bytes.includes('\0');
  if (mustStay || !bytes.includes('\r\n')) return hash;
  return createHash('sha256').update(bytes.replaceAll('\r\n', '\n'), 'latin1').digest('hex');
}

/** A step's files as a checkout with LF has them, wherever line ends cannot change what the step gives. */
export function filesWithLf(
  { kind, files }: Pick<BoundStep, 'kind' | 'files'>,
  { sizeOf, read }: FileReader,
): Promise<NamedFile[]> {
  const isModel = kind === 'model';
  const candidates = files.filter(({ path }) => isModel || INDIFFERENT.test(path));
  const bytes = candidates.reduce((sum, { path }) => sum + sizeOf(path), 0);
  const chosen = new Set(candidates.length <= MAX_FILES_READ && bytes <= MAX_BYTES_READ ? candidates : []);
  return Promise.all(
    files.map(async (file) =>
      chosen.has(file) ? { ...file, hash: hashWithLf(file, await read(file.path), !isModel) } : file,
    ),
  );
}

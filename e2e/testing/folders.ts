import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { ROOT } from './stack.ts';

export type Files = Record<string, string | Uint8Array | object>;

export interface TestFolder extends Disposable {
  path: string;
  /** Adds or replaces files. An object is written as JSON. */
  write(files: Files): void;
}

export function writeFiles(folder: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    writeFileSync(join(folder, name), isRaw ? content : JSON.stringify(content, null, 2));
  }
}

/** A folder outside the repository: `using folder = newFolder({ 'a.js': '…' })`. */
export function newFolder(files: Files = {}): TestFolder {
  const path = realpathSync(mkdtempSync(join(tmpdir(), 'rulehold-test-')));
  const write = (more: Files) => writeFiles(path, more);
  write(files);
  return { path, write, [Symbol.dispose]: () => rmSync(path, { recursive: true, force: true }) };
}

/** A copy of a folder of `examples/`, free to edit. */
export function copyExample(name: string): TestFolder {
  const folder = newFolder();
  const filter = (source: string) => !source.endsWith('/node_modules');
  cpSync(join(ROOT, 'examples', name), folder.path, { recursive: true, filter });
  return folder;
}

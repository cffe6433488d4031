import { posix } from 'node:path';
import { messageOf } from '@rulehold/contracts/json';
import { decodeText, readDocument } from '@rulehold/documents';
import type { z } from 'zod';

const MAX_FILE_BYTES = 5_000_000;
/** Longer than any value that is kept, so that one which is cut is also left out. */
const MAX_LINE_LENGTH = 5000;
const LONG_GAP = /\s{100,}/g;

/** A snapshot's files. Paths are from its root, with `/`. */
export interface ProjectFiles {
  paths: readonly string[];
  read(path: string): Promise<Uint8Array | string | undefined>;
}

const NOT_THE_PROJECTS_OWN = /(^|\/)(node_modules|vendor|site-packages|\.venv|venv|\.git|__pycache__)\//;

/** One folder of a snapshot. A file that cannot be read is noted and treated as missing. */
export class Folder {
  readonly dir: string;
  /** From this folder, shallowest first. */
  readonly paths: string[];
  readonly notes: Set<string>;
  readonly #files: ProjectFiles;
  readonly #known: Set<string>;

  constructor(files: ProjectFiles, dir: string, notes = new Set<string>()) {
    const prefix = dir === '.' ? '' : `${dir}/`;
    this.dir = dir;
    this.notes = notes;
    this.#files = files;
    this.paths = files.paths
      .filter((path) => path.startsWith(prefix) && !NOT_THE_PROJECTS_OWN.test(path))
      .map((path) => path.slice(prefix.length))
      .sort((a, b) => depthOf(a) - depthOf(b) || (a < b ? -1 : 1));
    this.#known = new Set(this.paths);
  }

  /** This folder, then each one above it up to the snapshot's root. */
  andAbove(): Folder[] {
    if (this.dir === '.') return [this];
    return [this, ...this.folder('..').andAbove()];
  }

  folder(path: string): Folder {
    return new Folder(this.#files, this.fromRoot(path), this.notes);
  }

  fromRoot(path: string): string {
    return posix.join(this.dir, path).replace(/\/$/, '');
  }

  has(path: string): boolean {
    return this.#known.has(posix.normalize(path));
  }

  first(...paths: string[]): string | undefined {
    return paths.find((path) => this.has(path));
  }

  matching(pattern: RegExp): string[] {
    return this.paths.filter((path) => pattern.test(path));
  }

  async text(path: string): Promise<string | undefined> {
    if (!this.has(path)) return undefined;
    const file = this.fromRoot(path);
    const content = await this.#files.read(file);
    if (content === undefined) return undefined;
    if (content.length > MAX_FILE_BYTES) {
      this.notes.add(`${file} was not read, since it is over ${MAX_FILE_BYTES / 1e6} MB.`);
      return undefined;
    }
    return this.orNote(() => decodeText({ file, content }).replaceAll(/\r\n?/g, '\n'));
  }

  /**
   * The text for patterns to search: '' if there is none, and with long lines and long stretches of white space
   * cut. On those a pattern can take minutes, and discovery runs in the API's own thread.
   */
  async searchable(path: string, lineLength = MAX_LINE_LENGTH): Promise<string> {
    const text = (await this.text(path)) ?? '';
    return text
      .replaceAll(LONG_GAP, (gap) => (gap.includes('\n') ? '\n\n' : ' '))
      .split('\n')
      .map((line) => line.slice(0, lineLength))
      .join('\n');
  }

  async document<T>(path: string, schema: z.ZodType<T>): Promise<T | undefined> {
    const content = await this.text(path);
    if (content === undefined) return undefined;
    return this.orNote(() => readDocument({ file: this.fromRoot(path), content }, schema).value);
  }

  orNote<T>(read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      this.notes.add(messageOf(error).slice(0, 500));
      return undefined;
    }
  }
}

function depthOf(path: string): number {
  return path.split('/').length;
}

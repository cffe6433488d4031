import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { cli, cliRun } from '../../testing/cli.ts';
import type { Company } from '../../testing/company.ts';
import { type Files, newFolder, type TestFolder } from '../../testing/folders.ts';

export function filesIn(folder: string, encoding: BufferEncoding = 'utf8'): Record<string, string> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    files.sort().map((file) => [relative(folder, file), readFileSync(file, encoding)]),
  );
}

/** A user's folder, which tells the user's own files from those that the command wrote into it. */
export class Project {
  readonly name: string;
  readonly path: string;
  readonly #company: Company;
  readonly #parent: TestFolder;
  readonly #own = new Set<string>();

  constructor(company: Company, name: string, files: Files) {
    this.#company = company;
    this.#parent = newFolder();
    this.name = name;
    this.path = join(this.#parent.path, name);
    this.write(files);
  }

  write(files: Files): void {
    for (const [file, content] of Object.entries(files)) {
      this.#own.add(file);
      this.#parent.write({ [join(this.name, file)]: content });
    }
  }

  read = (file: string) => readFileSync(join(this.path, file), 'utf8');

  async command(args: string[], expectedExit = 0): Promise<void> {
    const { exit, stdout, stderr } = await cli(this.#company, args, { cwd: this.path });
    assert.equal(exit, expectedExit, stdout + stderr);
  }

  async run(...args: string[]) {
    const { run } = await cliRun(this.#company, args, { cwd: this.path });
    assert.equal(run.state, 'completed', run.summary);
    return run;
  }

  /** Ends the project. */
  collect(): { own: Files; written: Files } {
    const files = Object.entries(filesIn(this.path));
    this.#parent[Symbol.dispose]();
    const those = (isOwn: boolean) =>
      Object.fromEntries(files.filter(([file]) => this.#own.has(file) === isOwn));
    return { own: those(true), written: those(false) };
  }
}

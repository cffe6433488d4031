import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { DECLARATIONS_FOLDER } from '@rulehold/contracts/declarations';
import { canonicalJson } from '@rulehold/contracts/json';
import { Slug } from '@rulehold/contracts/rulebook';
import { type Document, FileMistake, readDocument } from '@rulehold/documents';
import { stringify } from 'yaml';
import { readSource } from '../read-text.ts';
import { writeText } from '../write-text.ts';
import type { Content, Saved, Shelf } from './shelves.ts';

export interface LocalFile {
  file: string;
  slug: string;
  content: Content;
  /** 0 if it was written by hand. */
  pulledVersion: number;
  mistake: Document<unknown>['mistake'];
}

export function rulebookFolder(dir: string): string {
  return path.join(dir, DECLARATIONS_FOLDER, 'rulebook');
}

export function fileFor(dir: string, shelf: Shelf, slug: string): string {
  return path.join(rulebookFolder(dir), shelf.folder, `${Slug.parse(slug)}.yaml`);
}

function readFile(file: string, shelf: Shelf): LocalFile {
  const slug = path.parse(file).name;
  if (!/\.ya?ml$/.test(file) || !Slug.safeParse(slug).success) {
    throw new FileMistake(
      file,
      1,
      'name it SLUG.yaml, with a slug of lower-case letters, digits and hyphens',
    );
  }
  const { value, mistake } = readDocument(readSource(file), shelf.file);
  const { pulled_version: pulledVersion = 0, ...content } = value;
  return { file, slug, content, pulledVersion, mistake };
}

export function readFiles(dir: string, shelf: Shelf): Map<string, LocalFile> {
  const folder = path.join(rulebookFolder(dir), shelf.folder);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => !/^\.|\.md$|~$/i.test(name)) : [];
  const files = new Map<string, LocalFile>();
  for (const name of names.sort()) {
    const local = readFile(path.join(folder, name), shelf);
    const other = files.get(local.slug);
    if (other) throw new FileMistake(local.file, 1, `${other.file} has the same slug`);
    files.set(local.slug, local);
  }
  return files;
}

/** With sorted names inside the definition, so that equal contents give equal text. */
export function asYaml(content: Content): string {
  if (!('definition' in content)) return stringify(content, { lineWidth: 0 });
  const { family, ...options } = content.definition;
  const sorted = JSON.parse(canonicalJson(options)) as object;
  return stringify({ ...content, definition: { family, ...sorted } }, { lineWidth: 0 });
}

export function writeFile(file: string, { content, version }: Saved): void {
  writeText(file, `${asYaml(content)}pulled_version: ${version}\n`);
}

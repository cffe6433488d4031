import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { DECLARATIONS_FOLDER } from '@rulehold/contracts/declarations';
import { Refusal } from '@rulehold/contracts/refusal';

export function checkIsFolder(dir: string): void {
  if (statSync(dir, { throwIfNoEntry: false })?.isDirectory()) return;
  throw new Refusal('INVALID_REQUEST', `${dir} is not a folder. Name the project's folder.`);
}

/** Only the last part of `name` is used, so that no answer from a server can choose the place. */
export function declarationPath(dir: string, folder: string, name: string): string {
  return join(dir, DECLARATIONS_FOLDER, folder, basename(name));
}

export function writeDeclaration(path: string, content: string): void {
  mkdirSync(join(path, '..'), { recursive: true });
  writeFileSync(path, content);
}

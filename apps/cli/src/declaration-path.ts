import { basename, join } from 'node:path';
import { DECLARATIONS_FOLDER } from '@rulehold/contracts/declarations';

/** Only the last part of `name` is used, so that no answer from a server can choose the place. */
export function declarationPath(dir: string, folder: string, name: string): string {
  return join(dir, DECLARATIONS_FOLDER, folder, basename(name));
}

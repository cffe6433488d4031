import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { Refusal } from '@rulehold/contracts/refusal';
import {
  CASE_FILE_NAME,
  CASES_FOLDER,
  type FiledCase,
  readCase,
  readWorkflow,
  type Workflow,
} from '@rulehold/workflows';
import { readSource } from '../read-text.ts';

export interface LocalWorkflow {
  dir: string;
  /** Its name in `dir`. */
  file: string;
  workflow: Workflow;
}

/** A mistake in the file shows here, under the path that was typed and before anything is uploaded. */
export function openWorkflow(file: string): LocalWorkflow {
  return {
    dir: path.dirname(file),
    file: path.basename(file),
    workflow: readWorkflow(readSource(file)).workflow,
  };
}

/** The cases in the folder beside a workflow. Without a name, those of every workflow. */
export function casesIn(dir: string, workflow?: string): FiledCase[] {
  const folder = path.join(dir, CASES_FOLDER);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => [CASES_FOLDER, ...name.split(path.sep)].join('/'))
    .filter((file) => CASE_FILE_NAME.test(file))
    .sort()
    .flatMap((file) => {
      const kept = readCase(readSource(path.join(dir, file)), workflow);
      return kept ? [{ file, case: kept }] : [];
    });
}

function nearestExisting(at: string): string {
  return existsSync(at) ? realpathSync(at) : nearestExisting(path.dirname(at));
}

/** Writes a file whose name came from a run. Neither the name nor a link on the way may lead out of `folder`. */
export function writeWithin(folder: string, name: string, content: string | Uint8Array): string {
  mkdirSync(folder, { recursive: true });
  const root = realpathSync(folder);
  const target = path.resolve(root, name);
  const isInside = (at: string): boolean => `${at}${path.sep}`.startsWith(`${root}${path.sep}`);
  const isLink = lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink();
  if (isLink || !isInside(target) || !isInside(nearestExisting(target))) {
    throw new Refusal('CANNOT_RUN', `${name} was not written: it is a link, or lies outside ${folder}.`);
  }
  mkdirSync(path.dirname(target), { recursive: true });
  writeFileSync(target, content);
  return path.join(folder, name);
}

import { DECLARATION_FILES, DECLARATIONS_FOLDER } from '@rulehold/contracts/declarations';
import type { Problem } from '@rulehold/contracts/problems';
import { Allowances, KEPT_CHECK_FORMAT, KeptFormat, MAX_KEPT_CHECK_BYTES } from '@rulehold/contracts/replays';
import { FileMistake, readDocument, type Source, writeDocument } from '@rulehold/documents';
import type { SnapshotFiles } from '@rulehold/projects';
import { sha256 } from '@rulehold/sealing';
import { z } from 'zod';
import type { Repeaters } from './repeater.ts';
import { type SuiteFile, suiteFiles } from './suite/select.ts';

export const KEPT_FOLDER = `${DECLARATIONS_FOLDER}/${DECLARATION_FILES.regressions}`;

const NOTE = 'A kept check. Commit it: `rulehold ci` fails if the problem comes back.';

const Format = z.looseObject({ format: KeptFormat, mode: z.string() });

export interface Kept {
  title: string;
  mode: string;
  allow: Allowances;
  case: unknown;
}

export function keptFiles(snapshot: SnapshotFiles): SuiteFile[] {
  return suiteFiles(snapshot, KEPT_FOLDER, /\.(ya?ml|json)$/);
}

/** The same for the same cause, so that keeping a problem again replaces its file. */
export function keptFileName({ rule, action, cause, mode }: Problem): string {
  const words = `${rule.family} ${action ?? ''}`.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  return `${KEPT_FOLDER}/${words.join('-').slice(0, 60)}-${sha256(`${mode} ${cause}`).slice(0, 6)}.yaml`;
}

export function writeKeptFile(kept: Kept): string {
  return writeDocument(NOTE, { format: KEPT_CHECK_FORMAT, ...kept });
}

export function readKeptFile(source: Source, repeaters: Repeaters): Kept {
  if (source.content.length > MAX_KEPT_CHECK_BYTES) {
    throw new FileMistake(source.file, 1, `a kept check may have ${MAX_KEPT_CHECK_BYTES} bytes at most`);
  }
  const head = readDocument(source, Format);
  const repeater = repeaters.find(head.value.mode);
  if (!repeater) throw head.mistake(['mode'], `no check "${head.value.mode}" keeps its problems`);
  const whole = z.strictObject({
    ...Format.shape,
    title: z.string(),
    allow: Allowances.default({}),
    case: repeater.Case,
  });
  return readDocument(source, whole).value;
}

import { existsSync, readFileSync, statSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { Refusal } from '@rulehold/contracts/refusal';
import { decodeText, type Source } from '@rulehold/documents';

export function readSource(file: string): Source & { content: Buffer } {
  if (!existsSync(file))
    throw new Refusal('INVALID_REQUEST', `${file}: there is no such file. Check the path.`);
  if (statSync(file).isDirectory())
    throw new Refusal('INVALID_REQUEST', `${file}: it is a folder. Name a file.`);
  return { file, content: readFileSync(file) };
}

/** The text of a file as an editor saved it, or of standard input if none is named or the name is `-`. */
export async function readText(file: string | undefined): Promise<string> {
  if (file === undefined || file === '-') {
    return decodeText({ file: 'standard input', content: await buffer(process.stdin) });
  }
  return decodeText(readSource(file));
}

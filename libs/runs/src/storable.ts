import { Refusal } from '@rulehold/contracts/refusal';
import { MAX_STORED_CHARACTERS } from '@rulehold/contracts/runs';
import { shorten } from '@rulehold/contracts/words';
import { sha256 } from '@rulehold/sealing';

const MAX_KEY_LENGTH = 300;
const MAX_LABEL_LENGTH = 300;
const MAX_SUMMARY_LENGTH = 8000;

function storableText(text: string, maxLength: number): string {
  return shorten(text, maxLength).replaceAll('\0', '\ufffd').toWellFormed();
}

export function storableLabel(text: string): string {
  return storableText(text, MAX_LABEL_LENGTH);
}

export function storableSummary(text: string): string {
  return storableText(text, MAX_SUMMARY_LENGTH);
}

/** Keys may hold users' text. One that had to be altered stays distinct by its hash. */
export function storableKey(key: string): string {
  const text = storableText(key, MAX_KEY_LENGTH);
  return text === key ? key : `${text}#${sha256(JSON.stringify(key))}`;
}

export function storableJson(value: unknown, what: string): string {
  const json = JSON.stringify(value ?? null);
  if (json.length <= MAX_STORED_CHARACTERS) return json;
  throw new Refusal('TOO_LARGE', `${what} is over ${MAX_STORED_CHARACTERS} characters. Do less in one run.`);
}

import { isFields } from '@rulehold/action-rules/arguments';
import { DAY_MS } from '@rulehold/contracts/durations';
import type { Json } from '@rulehold/contracts/json';
import { isScalar } from '../json-paths.ts';

const DAY = /^\d{4}-\d\d-\d\d/;

const lettersOf = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replaceAll(/&#?\w{2,6};|[^\p{L}\p{N}]/gu, '');

function isSameText(written: string, read: string): boolean {
  if (DAY.test(written)) return !(Math.abs(Date.parse(written) - Date.parse(read)) >= DAY_MS);
  // An app may fill in for an empty text, and take markup out.
  return lettersOf(written) === '' || /[<&]/.test(written) || lettersOf(written) === lettersOf(read);
}

/** Apps trim, change case, round to cents and sort. That is no loss, so it counts as the same. */
export function isSameValue(written: Json, read: Json): boolean {
  if (written === null) return true;
  if (read === null) return !written || (typeof written === 'string' && isSameText(written, ''));
  if (Array.isArray(written))
    return (
      !Array.isArray(read) ||
      written.every(
        (item) =>
          !isScalar(item) || isSameValue(item, null) || read.some((other) => isSameValue(item, other)),
      )
    );
  if (isFields(written) || !isScalar(read)) return true;
  const isNumeric =
    typeof written !== 'string' || /^-?\d+(\.\d+)?$/.test(written) || typeof read !== 'string';
  if (!isNumeric) return isSameText(written, read);
  const distance = Math.abs(Number(written) - Number(read));
  return Number.isNaN(distance) || distance <= Math.max(0.011, Math.abs(Number(written)) * 1e-6);
}

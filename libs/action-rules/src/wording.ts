import type { Json } from '@rulehold/contracts/json';

const MAX_SHOWN = 120;

/** A value as a message shows it: on one line, and short. */
export function shown(value: Json | undefined): string {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN).toWellFormed()}…` : text;
}

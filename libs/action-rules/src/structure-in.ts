import { parseJson } from '@rulehold/contracts/json';

const MAX_CONVERTED_LENGTH = 20_000;

/** JSON, or the printed form of a Python dictionary or list, which Python frameworks pass on as a tool's result. */
export function structureIn(text: string): unknown {
  if (!/^\s*[[{]/.test(text)) return undefined;
  const asJson = (): string =>
    text.replaceAll(
      /"(?:[^"\\]|\\.)*"|'((?:[^'\\]|\\.)*)'|\b(True|False|None)\b/g,
      (all, quoted?: string, word?: string) => {
        if (word !== undefined) return word === 'None' ? 'null' : word.toLowerCase();
        return quoted === undefined ? all : JSON.stringify(quoted);
      },
    );
  return parseJson(text) ?? (text.length > MAX_CONVERTED_LENGTH ? undefined : parseJson(asJson()));
}

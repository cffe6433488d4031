import { parse, type ValueNode } from '@humanwhocodes/momoa';
import { isRecord, messageOf } from '@rulehold/contracts/json';
import { FileMistake } from '../file-mistake.ts';
import { checkTokens, tokensIn } from './check-tokens.ts';
import { LineIndex, type Parsed, type Path } from './parsed.ts';

const MAX_DEPTH = 200;
const ADVICE: [RegExp, string][] = [
  [/token R(Brace|Bracket)/, 'a value is missing before this bracket, or a comma is left over'],
  [/character '\/'/, 'it cannot hold comments'],
];

function indexLines(file: string, node: ValueNode, path: Path, lines: LineIndex): void {
  if (path.length > MAX_DEPTH) throw new RangeError('The path is too deep.');
  if (node.type === 'Array') {
    for (const [index, { value }] of node.elements.entries()) {
      lines.add([...path, index], value.loc.start.line);
      indexLines(file, value, [...path, index], lines);
    }
  } else if (node.type === 'Object') {
    for (const { name, value, loc } of node.members) {
      const key = name.type === 'String' ? name.value : name.name;
      if (!lines.add([...path, key], loc.start.line)) {
        throw new FileMistake(file, loc.start.line, `the key "${key}" is given twice; remove one`);
      }
      indexLines(file, value, [...path, key], lines);
    }
  }
}

function lineOfError(text: string, error: unknown): number {
  if (isRecord(error) && typeof error.line === 'number') return error.line;
  const position = Number(/at position (\d+)/.exec(messageOf(error))?.[1] ?? 0);
  return text.slice(0, position).split('\n').length;
}

export function parseJsonFile(file: string, text: string): Parsed {
  checkTokens(file, tokensIn(text));
  const lines = new LineIndex();
  try {
    indexLines(file, parse(text).body, [], lines);
    return { value: JSON.parse(text), lineOf: lines.lineOf };
  } catch (error) {
    if (error instanceof FileMistake) throw error;
    const message = messageOf(error);
    const advice = ADVICE.find(([pattern]) => pattern.test(message))?.[1];
    const cause = advice ?? message.replace(/ \(\d+:\d+\)$| in JSON at position.*/, '');
    const reason = error instanceof RangeError ? 'it is nested too deeply' : `not valid JSON: ${cause}`;
    throw new FileMistake(file, lineOfError(text, error), reason);
  }
}

import { type AST, ParseError, parseTOML } from 'toml-eslint-parser';
import { FileMistake } from '../file-mistake.ts';
import { checkTokens, tokensIn } from './check-tokens.ts';
import { bare, isRounded, LineIndex, type Parsed, type Path } from './parsed.ts';

const MAX_DEPTH = 100;

type Holder = Record<PropertyKey, unknown>;

/** A date, and a number that a float would round, stay the text that was written. */
function scalarOf(node: AST.TOMLValue): unknown {
  if ('datetime' in node) return node.datetime;
  if (node.kind === 'integer' && !Number.isSafeInteger(node.value)) return node.bigint.toString();
  if (node.kind === 'float' && isRounded(node.number)) return bare(node.number);
  return node.value;
}

/** Builds the value and its lines in one walk. */
class Builder {
  readonly root: Holder = {};
  readonly lines = new LineIndex();

  addPair(parent: Path, pair: AST.TOMLKeyValue): void {
    const names = pair.key.keys.map((key) => (key.type === 'TOMLBare' ? key.name : key.value));
    this.#addValue([...parent, ...names], pair.value);
  }

  put(path: Path, value: unknown, line: number): void {
    if (path.length > MAX_DEPTH) throw new RangeError('The path is too deep.');
    this.lines.add(path, line);
    let holder = this.root;
    for (const [index, part] of path.entries()) {
      if (!Object.hasOwn(holder, part)) {
        const between = typeof path[index + 1] === 'number' ? [] : {};
        // Defined and not assigned, so that `__proto__` is a key like any other.
        const own = index === path.length - 1 ? value : between;
        Object.defineProperty(holder, part, {
          value: own,
          enumerable: true,
          writable: true,
          configurable: true,
        });
      }
      holder = holder[part] as Holder;
    }
  }

  #addValue(path: Path, node: AST.TOMLContentNode): void {
    const { line } = node.loc.start;
    if (node.type === 'TOMLArray') {
      this.put(path, [], line);
      for (const [index, element] of node.elements.entries()) this.#addValue([...path, index], element);
    } else if (node.type === 'TOMLInlineTable') {
      this.put(path, {}, line);
      for (const pair of node.body) this.addPair(path, pair);
    } else {
      this.put(path, scalarOf(node), line);
    }
  }
}

function parseTree(file: string, text: string): AST.TOMLProgram {
  try {
    return parseTOML(text, { tomlVersion: '1.1' });
  } catch (error) {
    if (error instanceof ParseError)
      throw new FileMistake(file, error.lineNumber, `not valid TOML: ${error.message}`);
    throw error;
  }
}

export function parseToml(file: string, text: string): Parsed {
  checkTokens(file, tokensIn(text));
  const builder = new Builder();
  for (const entry of parseTree(file, text).body[0].body) {
    if (entry.type === 'TOMLKeyValue') {
      builder.addPair([], entry);
      continue;
    }
    builder.put(entry.resolvedKey, {}, entry.loc.start.line);
    for (const pair of entry.body) builder.addPair(entry.resolvedKey, pair);
  }
  return { value: builder.root, lineOf: builder.lines.lineOf };
}

import { messageOf } from '@rulehold/contracts/json';
import {
  CST,
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  parseDocument,
  visit,
} from 'yaml';
import { FileMistake } from '../file-mistake.ts';
import { withoutStacks } from '../without-stacks.ts';
import { checkTokens } from './check-tokens.ts';
import type { Parsed, Path, WrittenNumber } from './parsed.ts';

const MAX_ALIAS_USES = 1000;

const ADVICE: Record<string, string> = {
  MULTIPLE_DOCS: 'the file holds more than one YAML document; remove this "---"',
  TAB_AS_INDENT: 'YAML cannot be indented with tabs; use spaces',
  BLOCK_AS_IMPLICIT_KEY: 'check the indentation, and put quotes around text that holds ": "',
};

function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const part of path) {
    if (isAlias(node)) node = node.resolve(document);
    let marker: unknown;
    if (isMap(node)) {
      const pair = node.items.find(({ key }) => isScalar(key) && String(key.value) === String(part));
      marker = pair?.key;
      node = pair?.value;
    } else if (isSeq(node)) {
      node = node.items[Number(part)];
      marker = node;
    }
    if (!isNode(marker)) break;
    offset = marker.range?.[0] ?? offset;
  }
  return offset;
}

/** The first alias that names no anchor, or that stands inside its own and so would never end. */
function findBadAlias(document: Document): { offset: number; reason: string } | undefined {
  const anchors = new Map<string, unknown>();
  let found: { offset: number; reason: string } | undefined;
  visit(document, {
    Node(_, node, ancestors) {
      if (node.anchor !== undefined) anchors.set(node.anchor, node);
      if (!isAlias(node)) return undefined;
      const target = anchors.get(node.source);
      if (target !== undefined && !ancestors.some((ancestor) => ancestor === target)) return undefined;
      const cause = target
        ? 'refers to itself'
        : 'names no earlier anchor; put quotes around text that starts with *';
      found = { offset: node.range?.[0] ?? 0, reason: `the alias *${node.source} ${cause}` };
      return visit.BREAK;
    },
  });
  return found;
}

/** The parser's own check compares each key with all before it, which takes minutes on a large map. */
function findRepeatedKey(document: Document): { offset: number; reason: string } | undefined {
  let offset = Infinity;
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<unknown>();
      for (const { key } of items) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value)) offset = Math.min(offset, key.range?.[0] ?? 0);
        seen.add(key.value);
      }
    },
  });
  return offset === Infinity ? undefined : { offset, reason: 'this key is given twice; remove one' };
}

function* writtenNumbers(node: unknown, path: Path = []): Generator<WrittenNumber> {
  if (isScalar(node)) {
    const { value, source: written } = node;
    if (typeof value === 'number' && written && written !== String(value)) yield { path, written };
  } else if (isSeq(node)) {
    for (const [index, item] of node.items.entries()) yield* writtenNumbers(item, [...path, index]);
  } else if (isMap(node)) {
    for (const { key, value } of node.items) {
      if (isScalar(key)) yield* writtenNumbers(value, [...path, String(key.value)]);
    }
  }
}

export function parseYaml(file: string, text: string): Parsed {
  // Spaces, and the mark that goes before each plain value, come only with another token.
  checkTokens(file, new Lexer().lex(text), (token) => token !== CST.SCALAR && !token.startsWith(' '));
  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => Math.max(1, lineCounter.linePos(offset).line);
  const options = { merge: true, prettyErrors: false, uniqueKeys: false, logLevel: 'error' } as const;
  const document = withoutStacks(() => parseDocument(text, { lineCounter, ...options }));

  const error = document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
  if (error) {
    const line = lineAt(error.pos[0]);
    const code = text.split('\n')[line - 1]?.startsWith('\t') ? 'TAB_AS_INDENT' : error.code;
    throw new FileMistake(file, line, ADVICE[code] ?? error.message);
  }
  const flaw = findRepeatedKey(document) ?? findBadAlias(document);
  if (flaw) throw new FileMistake(file, lineAt(flaw.offset), flaw.reason);

  try {
    const value: unknown = document.toJS({ maxAliasCount: MAX_ALIAS_USES });
    const numbers = [...writtenNumbers(document.contents)];
    return { value, numbers, lineOf: (path) => lineAt(offsetOf(document, path)) };
  } catch (cause) {
    const isTooMany = cause instanceof ReferenceError;
    throw new FileMistake(
      file,
      1,
      isTooMany ? `aliases expand more than ${MAX_ALIAS_USES} times` : messageOf(cause),
    );
  }
}

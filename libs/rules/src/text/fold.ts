import { characterAt } from './code-points.ts';
import { matchAt, type Span } from './span.ts';

export interface FoldOptions {
  keepCase?: boolean;
  keepMarks?: boolean;
}

/** A place where folding changed the text's length. Between two of them, offsets run in step. */
interface Edit extends Span {
  foldedStart: number;
  foldedEnd: number;
}

const MAX_KNOWN_CLUSTERS = 10_000;
const INVISIBLE = String.raw`\p{Default_Ignorable_Code_Point}\0-\x08\x0e-\x1f\x7f-\x84\x86-\x9f`;
const INVISIBLES = new RegExp(`[${INVISIBLE}]`, 'gu');
// Marks, and the Hangul and Katakana letters that compose as marks do. The bound keeps normalising linear.
const CLUSTER = new RegExp(String.raw`[^][\p{M}\u1160-\u11ff\uff9e\uff9f${INVISIBLE}]{0,30}`, 'uy');
const JOINS_PREVIOUS = /[\p{DI}]{0,30}[^\P{M}\p{DI}]/uy;
/** Printable ASCII, but for the emphasis marks. */
const PLAIN = /[ -)+-^a-}]/;
const BLANK = 0x20;
const SPACE = /^[\s\x85\u2800]/;
const LETTER_OR_DIGIT = /[\p{L}\p{N}\p{M}]/u;
const MARK_RUN = /\*+|_+|~+|`+/y;

/** What each plain character folds to, by its code, and 0 for the rest. */
function plainTable(change: (character: string) => string): Uint8Array {
  const ascii = Array.from({ length: 0x80 }, (_, code) => String.fromCharCode(code));
  return Uint8Array.from(ascii, (character) => (PLAIN.test(character) ? change(character).charCodeAt(0) : 0));
}

const plainTables = { cased: plainTable(String), caseless: plainTable((one) => one.toLowerCase()) };

// Every folding writes here. Joining pieces made garbage that outlived a collection, and so long texts slow.
let units = new Uint16Array(0);
let bytes = Buffer.from(units.buffer);

function makeRoom(length: number): void {
  if (length <= units.length) return;
  const larger = new Uint16Array(2 * length);
  larger.set(units);
  [units, bytes] = [larger, Buffer.from(larger.buffer)];
}

function foldCluster(cluster: string, keepCase: boolean): string {
  const plain = cluster
    .replace(INVISIBLES, '')
    .replace(/[‘’‚‛ʼ´′]/g, "'")
    .replace(/[“”„‟″]/g, '"')
    .normalize('NFKC')
    .replace('\u2010', '-');
  if (keepCase) return plain;
  // Going through upper case makes ß equal ss, and ς equal σ.
  return plain.toLowerCase().toUpperCase().toLowerCase().replace('i\u0307', 'i').normalize('NFKC');
}

const knownClusters = { cased: new Map<string, string>(), caseless: new Map<string, string>() };

function foldKnownCluster(cluster: string, keepCase: boolean): string {
  const known = keepCase ? knownClusters.cased : knownClusters.caseless;
  let folded = known.get(cluster);
  if (folded === undefined) {
    folded = foldCluster(cluster, keepCase);
    if (known.size >= MAX_KNOWN_CLUSTERS) known.clear();
    // A longer slice may share memory with its whole text, and would keep that alive.
    if (cluster.length <= 8) known.set(cluster, folded);
  }
  return folded;
}

/** Whether a run of `*`, `_`, `~` or backticks is formatting, and not text as in `2*3`, `a_b` or `~5`. */
function isEmphasis(text: string, start: number, run: string): boolean {
  if (run[0] !== '_' && run !== '*') return run !== '~';
  const before = characterAt(text, start - 1);
  const after = characterAt(text, start + run.length);
  if (run[0] === '_') return !(LETTER_OR_DIGIT.test(before) && LETTER_OR_DIGIT.test(after));
  return !/^(?:\d\d| {2})$/.test(before + after);
}

/** A text as a reader sees it, and the way back to what was written. */
export class Folded {
  readonly original: string;
  readonly text: string;
  /** How many runs of emphasis marks were left out. */
  droppedMarks = 0;
  readonly #edits: Edit[] = [];
  readonly #options: FoldOptions;
  #length = 0;

  constructor(original: string, options: FoldOptions = {}) {
    this.original = original;
    this.#options = options;
    for (let index = 0; index < original.length;) index = this.#foldSpecial(this.#copyPlain(index));
    this.text = bytes.toString('utf16le', 0, 2 * this.#length);
  }

  toOriginal({ start, end }: Span): Span {
    return { start: this.sourceOf(start).start, end: this.sourceOf(end - 1).end };
  }

  /** What the folded unit at `index` was made from. */
  sourceOf(index: number): Span {
    let low = 0;
    for (let high = this.#edits.length; low < high;) {
      const middle = (low + high) >> 1;
      if ((this.#edits[middle]?.foldedStart ?? 0) <= index) low = middle + 1;
      else high = middle;
    }
    const edit = this.#edits[low - 1];
    if (edit && index < edit.foldedEnd) return edit;
    const start = edit ? edit.end + index - edit.foldedEnd : index;
    return { start, end: start + 1 };
  }

  get #endsInSpace(): boolean {
    return this.#length > 0 && units[this.#length - 1] === BLANK;
  }

  /** Copies up to the next character that needs more work, or a second space. */
  #copyPlain(start: number): number {
    const { original } = this;
    makeRoom(this.#length + original.length - start);
    const [table, into] = [this.#options.keepCase ? plainTables.cased : plainTables.caseless, units];
    const shift = this.#length - start;
    let end = start;
    for (let previous = this.#endsInSpace ? BLANK : 0; end < original.length; end += 1) {
      const code = original.charCodeAt(end);
      const folded = code < 0x80 ? (table[code] ?? 0) : 0;
      if (folded === 0 || (folded === BLANK && previous === BLANK)) break;
      into[end + shift] = previous = folded;
    }
    // An accent that follows takes the last letter with it.
    if (end > start && end < original.length && original.charCodeAt(end) > 0x7f)
      if (matchAt(JOINS_PREVIOUS, original, end)) end -= 1;
    this.#length = end + shift;
    return end;
  }

  #foldSpecial(start: number): number {
    const { original } = this;
    const character = original[start];
    if (character === undefined) return start;
    if (character === '\n' || (character !== '\uFEFF' && SPACE.test(character))) {
      this.#append(this.#endsInSpace ? '' : ' ', start, start + 1);
      return start + 1;
    }
    const marks = matchAt(MARK_RUN, original, start)?.[0];
    if (marks !== undefined) {
      const isDropped = !this.#options.keepMarks && isEmphasis(original, start, marks);
      if (isDropped) this.droppedMarks += 1;
      this.#append(isDropped ? '' : marks, start, start + marks.length);
      return start + marks.length;
    }
    CLUSTER.lastIndex = start;
    CLUSTER.test(original);
    const end = CLUSTER.lastIndex;
    this.#append(foldKnownCluster(original.slice(start, end), this.#options.keepCase ?? false), start, end);
    return end;
  }

  #append(part: string, start: number, end: number): void {
    if (part.length !== end - start) {
      const foldedStart = this.#length;
      this.#edits.push({ foldedStart, foldedEnd: foldedStart + part.length, start, end });
    }
    makeRoom(this.#length + part.length);
    for (let index = 0; index < part.length; index += 1) units[this.#length++] = part.charCodeAt(index);
  }
}

// The rules of a set read one text in turn. Each way of folding keeps its last result until the task ends.
const latest: (Folded | undefined)[] = [];

export function fold(text: string, options: FoldOptions = {}): Folded {
  const slot = (options.keepCase ? 1 : 0) + (options.keepMarks ? 2 : 0);
  const known = latest[slot];
  if (known?.original === text) return known;
  if (latest.length === 0) void Promise.resolve().then(() => latest.splice(0));
  return (latest[slot] = new Folded(text, options));
}

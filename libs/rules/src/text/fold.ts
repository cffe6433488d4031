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
/** Whatever is not printable ASCII, an emphasis mark, and a second space. */
const NEEDS_WORK = /[^ -)+-^a-{|}]| {2}/g;
const SPACE = /^[\s\x85\u2800]/;
const LETTER_OR_DIGIT = /[\p{L}\p{N}\p{M}]/u;
const MARK_RUN = /\*+|_+|~+|`+/y;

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
  #joined = '';
  #endsInSpace = false;

  constructor(original: string, options: FoldOptions = {}) {
    this.original = original;
    this.#options = options;
    for (let index = 0; index < original.length;) index = this.#foldSpecial(this.#copyPlain(index));
    // The rest was folded piece by piece; ASCII is quicker done at once, and keeps its length.
    this.text = options.keepCase ? this.#joined : this.#joined.toLowerCase();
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

  #copyPlain(start: number): number {
    const { original } = this;
    NEEDS_WORK.lastIndex = start;
    let end = NEEDS_WORK.test(original) ? NEEDS_WORK.lastIndex - 1 : original.length;
    if (end === start || (this.#endsInSpace && original[start] === ' ')) return start;
    // An accent that follows takes the last letter with it.
    if (end < original.length && original.charCodeAt(end) > 0x7f && matchAt(JOINS_PREVIOUS, original, end))
      end -= 1;
    this.#append(original.slice(start, end), start, end);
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
      const foldedStart = this.#joined.length;
      this.#edits.push({ foldedStart, foldedEnd: foldedStart + part.length, start, end });
    }
    if (part === '') return;
    this.#joined += part;
    this.#endsInSpace = part[part.length - 1] === ' ';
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

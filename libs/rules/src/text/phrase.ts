import { characterAt } from './code-points.ts';
import { fold, Folded, type FoldOptions } from './fold.ts';
import { UNSPACED } from './scripts.ts';
import type { Span } from './span.ts';

export interface Matching {
  match?: 'word' | 'substring' | undefined;
  case_sensitive?: boolean | undefined;
}

const WORD_CHARACTER = /[\p{Alphabetic}\p{Nd}\p{M}]/u;
const UNSPACED_CHARACTER = new RegExp(`[${UNSPACED}]`, 'u');
const ACCENT = /\p{M}/u;
const EMOJI_END = /\ufe0f|\u20e3/;
const EDGE_FILLER = new Set(' "\'«»‹›「」『』〝〞〟*_~`');

function withoutFiller(text: string): Span {
  let start = 0;
  let end = text.length;
  while (start < end && EDGE_FILLER.has(text.charAt(start))) start += 1;
  while (start < end && EDGE_FILLER.has(text.charAt(end - 1))) end -= 1;
  return { start, end };
}

function continuesWord(view: Folded, inside: number, outside: number): boolean {
  const neighbour = characterAt(view.text, outside);
  if (!WORD_CHARACTER.test(neighbour)) return false;
  if (UNSPACED_CHARACTER.test(neighbour + characterAt(view.text, inside))) return false;
  // A sign such as ™, ² or a keycap folds to letters or digits, but a reader does not take it for part of the word.
  const { start, end } = view.sourceOf(outside);
  return (
    WORD_CHARACTER.test(characterAt(view.original, start)) && !EMOJI_END.test(view.original.charAt(end - 1))
  );
}

/** Literal text, to be found as a reader would find it. */
export class Phrase {
  readonly written: string;
  readonly #folded: string;
  readonly #options: FoldOptions;
  readonly #isWord: boolean;

  constructor(written: string, { match, case_sensitive: keepCase = false }: Matching = {}) {
    this.written = written;
    this.#isWord = match !== 'substring';
    // Marks that pair with nothing, as in `5*`, or that are the whole phrase, are what its author is looking for.
    const plain = new Folded(written, { keepCase });
    this.#options = { keepCase, keepMarks: plain.droppedMarks % 2 === 1 || plain.text.trim() === '' };
    this.#folded = (this.#options.keepMarks ? new Folded(written, this.#options) : plain).text.trim();
  }

  get isInvisible(): boolean {
    return this.#folded === '';
  }

  findIn(text: string, limit = Infinity): Span[] {
    const spans: Span[] = [];
    if (this.isInvisible) return spans;
    const view = fold(text, this.#options);
    let start = view.text.indexOf(this.#folded);
    while (start !== -1) {
      const span = { start, end: start + this.#folded.length };
      const isFound = this.#standsApart(view, span);
      if (isFound && spans.push(view.toOriginal(span)) >= limit) break;
      start = view.text.indexOf(this.#folded, isFound ? span.end : start + 1);
    }
    return spans;
  }

  isAt(edge: 'start' | 'end', text: string): boolean {
    const view = fold(text, this.#options);
    const inner = withoutFiller(this.#folded);
    const core = this.#folded.slice(inner.start, inner.end);
    // A phrase that is all filler, such as a quotation mark, must itself stand at the edge.
    if (core === '') return view.text.trim()[edge === 'start' ? 'startsWith' : 'endsWith'](this.#folded);
    const body = withoutFiller(view.text);
    const start = edge === 'start' ? body.start : body.end - core.length;
    return (
      start >= 0 &&
      view.text.startsWith(core, start) &&
      this.#standsApart(view, { start, end: start + core.length })
    );
  }

  #standsApart(view: Folded, { start, end }: Span): boolean {
    if (ACCENT.test(characterAt(view.text, end))) return false;
    return !this.#isWord || !(continuesWord(view, start, start - 1) || continuesWord(view, end - 1, end));
  }
}

/** Every place where a reader would see `phrase`, also inside longer words. */
export function findPhrase(text: string, phrase: string): Span[] {
  return new Phrase(phrase, { match: 'substring' }).findIn(text);
}

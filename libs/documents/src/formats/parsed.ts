export type Path = readonly PropertyKey[];

/** A number that is not written as JavaScript would write it. */
export interface WrittenNumber {
  path: Path;
  written: string;
}

/** A file's value, before any schema is applied. */
export interface Parsed {
  value: unknown;
  /** The line of the path's deepest part that the file has. */
  lineOf: (path: Path) => number;
  numbers?: WrittenNumber[];
}

/** Whether a decimal number has more digits than a float keeps. */
export function isRounded(written: string): boolean {
  if (/^[-+]?\d+$/.test(written)) return !Number.isSafeInteger(Number(written));
  return /^[-+]?[\d.]{17,}$/.test(written) && bare(written) !== String(Number(written));
}

/** A number with a decimal point, without its plus sign and the zeros at its end. */
export function bare(written: string): string {
  return written.replace(/^\+|\.?0+$/g, '');
}

interface Place {
  line: number;
  inner?: Map<string, Place>;
}

/** Collects the line of each path, for a parser that has no look-up of its own. */
export class LineIndex {
  readonly #root: Place = { line: 1 };

  /** Gives this line to each part of the path that has none yet. Says whether the path is new. */
  add(path: Path, line: number): boolean {
    let [place, isNew] = [this.#root, false];
    for (const part of path) {
      const known = place.inner?.get(String(part));
      const next = known ?? { line };
      (place.inner ??= new Map()).set(String(part), next);
      [place, isNew] = [next, !known];
    }
    return isNew;
  }

  readonly lineOf = (path: Path): number => {
    let place = this.#root;
    for (const part of path) {
      const next = place.inner?.get(String(part));
      if (!next) break;
      place = next;
    }
    return place.line;
  };
}

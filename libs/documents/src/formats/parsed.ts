export type Path = readonly PropertyKey[];

/** A file's value, before any schema is applied. */
export interface Parsed {
  value: unknown;
  /** The line of the path's deepest part that the file has. */
  lineOf: (path: Path) => number;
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

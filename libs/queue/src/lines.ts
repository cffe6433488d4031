interface Line {
  running: number;
  /** The way to start each, and its size. */
  waiting: Map<() => void, number>;
}

/** Lets a limited total size in each line run at once. The rest wait in order, and delay no other line. */
export class Lines {
  readonly #limit: number;
  readonly #lines = new Map<string, Line>();

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** Calls `start` when there is room. Returns the way to leave, started or not, which must be called once. */
  join(name: string, start: () => void, size = 1): () => void {
    const line = this.#lines.get(name) ?? { running: 0, waiting: new Map() };
    this.#lines.set(name, line);
    line.waiting.set(start, size);
    this.#advance(line);
    return () => {
      if (!line.waiting.delete(start)) line.running -= size;
      this.#advance(line);
      if (line.running === 0) this.#lines.delete(name);
    };
  }

  runningIn(name: string): number {
    return this.#lines.get(name)?.running ?? 0;
  }

  waitingIn(name: string): number {
    return this.#lines.get(name)?.waiting.size ?? 0;
  }

  #advance(line: Line): void {
    for (const [start, size] of line.waiting) {
      if (line.running + size > this.#limit) return;
      line.waiting.delete(start);
      line.running += size;
      start();
    }
  }
}

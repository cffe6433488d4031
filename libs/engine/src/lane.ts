import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Job } from './job.ts';
import type { Outcome, Progress, ThreadMessage } from './protocol.ts';

const MAX_HEAP_MB = 128;
const START_LIMIT_MS = 60_000;

/** One thread, and the batch that it is working on. A lane whose thread has ended is not used again. */
export class Lane {
  isEnded = false;
  /** When it last became free or busy. */
  since = performance.now();
  batch: Job[] = [];
  readonly #worker: Worker;
  readonly #jobLimitMs: number;
  readonly #onFree: (line: string, undone: Job[]) => void;
  readonly #progress: Progress = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  #line = '';
  #isReady = false;
  #watchdog: NodeJS.Timeout | undefined;

  constructor(jobLimitMs: number, onFree: (line: string, undone: Job[]) => void) {
    this.#jobLimitMs = jobLimitMs;
    this.#onFree = onFree;
    // A bundle has the thread's compiled file beside it, as this file has its source.
    this.#worker = new Worker(new URL(`thread${extname(import.meta.filename)}`, import.meta.url), {
      workerData: this.#progress,
      env: {},
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB, maxYoungGenerationSizeMb: 3 },
    });
    this.#worker.on('message', (message: ThreadMessage) => this.#receive(message));
    this.#worker.on('error', (error: NodeJS.ErrnoException) => {
      const isMemory = error.code === 'ERR_WORKER_OUT_OF_MEMORY';
      this.#abandon(
        isMemory ? { fault: `The rules needed over ${MAX_HEAP_MB} MB of memory.` } : { crash: String(error) },
      );
    });
    this.#worker.on('exit', (code) => this.#abandon({ crash: `The thread ended with code ${code}.` }));
    this.#worker.unref();
  }

  get isStarting(): boolean {
    return !this.#isReady;
  }

  run(batch: Job[]): void {
    this.batch = batch;
    this.#line = batch[0]?.line ?? '';
    this.since = performance.now();
    Atomics.store(this.#progress, 0, 0);
    this.#worker.postMessage(batch.map(({ task }) => task));
    this.#watch();
  }

  async end(): Promise<void> {
    this.isEnded = true;
    clearTimeout(this.#watchdog);
    await this.#worker.terminate();
  }

  #watch(): void {
    clearTimeout(this.#watchdog);
    const overrun = {
      fault: `The rules ran for over ${this.#jobLimitMs / 1000} s. Simplify a regex, schema or script.`,
    };
    this.#watchdog = this.#isReady
      ? setTimeout(() => this.#abandon(overrun), this.#jobLimitMs)
      : setTimeout(() => this.#abandon({ crash: 'The thread did not start.' }), START_LIMIT_MS);
  }

  #receive(message: ThreadMessage): void {
    if (this.isEnded) return;
    if (message === 'ready') {
      this.#isReady = true;
      this.since = performance.now();
      return this.#watch();
    }
    for (const outcome of message) this.batch.shift()?.settle(outcome);
    this.#free();
  }

  /** Ends the thread. The job that it was on gets the blame, and the others run again elsewhere. */
  #abandon(outcome: Outcome): void {
    if (this.isEnded) return;
    void this.end();
    this.batch.splice(Atomics.load(this.#progress, 0), 1)[0]?.settle(outcome);
    this.#free();
  }

  #free(): void {
    clearTimeout(this.#watchdog);
    this.since = performance.now();
    this.#onFree(this.#line, this.batch.splice(0));
  }
}

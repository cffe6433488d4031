import type { Job } from './job.ts';
import { Lane } from './lane.ts';

const MAX_LANES = 3;
const MAX_BATCH = 128;
const MAX_BATCH_LENGTH = 200_000;
/** Another thread is started only when every one has been on the same batch for this long. */
const PATIENCE_MS = 150;
const IDLE_LANE_MS = 15_000;

/** Takes the next jobs that someone still waits for. */
function takeBatch(jobs: Job[]): Job[] {
  const batch: Job[] = [];
  let length = 0;
  while (batch.length < MAX_BATCH && length < MAX_BATCH_LENGTH) {
    const job = jobs.shift();
    if (!job) break;
    if (job.isSettled) continue;
    batch.push(job);
    length += job.task.length;
  }
  return batch;
}

/** Shares a few threads fairly: lines take turns, no line has two threads, and scripts never have them all. */
export class Pool {
  readonly #jobLimitMs: number;
  /** In order of turn. */
  readonly #waiting = new Map<string, Job[]>();
  #lanes: Lane[] = [];
  #nextLook: NodeJS.Timeout | undefined;
  #isDispatchDue = false;
  readonly #sweeper = setInterval(() => this.#retireIdle(), IDLE_LANE_MS).unref();

  constructor(jobLimitMs: number) {
    this.#jobLimitMs = jobLimitMs;
  }

  add(job: Job): void {
    const line = this.#waiting.get(job.line);
    if (line) line.push(job);
    else this.#waiting.set(job.line, [job]);
    // Jobs that come together cross to a thread together, and so their results stay together.
    if (this.#isDispatchDue) return;
    this.#isDispatchDue = true;
    setImmediate(() => {
      this.#isDispatchDue = false;
      this.#dispatch();
    });
  }

  async close(): Promise<void> {
    clearInterval(this.#sweeper);
    clearTimeout(this.#nextLook);
    const lanes = this.#lanes.splice(0);
    const unfinished = [...this.#waiting.values(), ...lanes.map(({ batch }) => batch)].flat();
    this.#waiting.clear();
    for (const job of unfinished) job.settle({ crash: 'The engine was closed.' });
    await Promise.all(lanes.map((lane) => lane.end()));
  }

  #dispatch(): void {
    for (const [line, jobs] of this.#waiting) {
      const running = this.#lanes.flatMap(({ batch }) => batch.slice(0, 1));
      if (running.some((job) => job.line === line)) continue;
      if (jobs[0]?.hasScript && running.filter((job) => job.hasScript).length >= MAX_LANES - 1) continue;
      const lane = this.#freeLane();
      if (!lane) return;
      const batch = takeBatch(jobs);
      if (jobs.length === 0) this.#waiting.delete(line);
      if (batch.length > 0) this.#start(lane, batch);
    }
  }

  #start(lane: Lane | 'new', batch: Job[]): void {
    if (lane !== 'new') return lane.run(batch);
    const added = new Lane(this.#jobLimitMs, (line, undone) => this.#takeBack(line, undone));
    this.#lanes.push(added);
    added.run(batch);
  }

  #freeLane(): Lane | 'new' | undefined {
    const free = this.#lanes.find(({ batch }) => batch.length === 0);
    if (free || this.#lanes.length === MAX_LANES) return free;
    const now = performance.now();
    if (this.#lanes.every((lane) => !lane.isStarting && now - lane.since > PATIENCE_MS)) return 'new';
    this.#nextLook ??= setTimeout(() => {
      this.#nextLook = undefined;
      this.#dispatch();
    }, PATIENCE_MS);
    return undefined;
  }

  /** A line that has had its turn goes to the back, with what it left undone first in it. */
  #takeBack(line: string, undone: Job[]): void {
    this.#lanes = this.#lanes.filter((lane) => !lane.isEnded);
    const jobs = [...undone, ...(this.#waiting.get(line) ?? [])];
    this.#waiting.delete(line);
    if (jobs.length > 0) this.#waiting.set(line, jobs);
    this.#dispatch();
  }

  #retireIdle(): void {
    const now = performance.now();
    for (const lane of this.#lanes.slice(1)) {
      if (lane.batch.length === 0 && now - lane.since > IDLE_LANE_MS) void lane.end();
    }
    this.#lanes = this.#lanes.filter((lane) => !lane.isEnded);
  }
}

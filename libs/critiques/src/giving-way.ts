import { setTimeout as sleep } from 'node:timers/promises';

/** A company with this many critiques on the queue has a backlog. */
const BACKLOG = 8;
/** How long a company with no backlog is taken to be still there. */
const PRESENT_MS = 1000;
const REST_PER_WORK = 5;
/** A slow rule is no reason for a long rest. */
const MAX_ROUND_MS = 60;

/**
 * A backlog keeps the API, the workers and Postgres all busy, so another company's critique would wait at every step,
 * wherever it stood on the queue. While such a company is there, the one with the backlog works in rounds and rests
 * between them. Its rounds stay large, which keeps them cheap.
 */
export class GivingWay {
  /** The last two companies that had no backlog, latest first: one of them is another than any that asks. */
  #present: { companyId: string; at: number }[] = [];

  /** Ends when the company may send more. `roundEnd` waits for the end of the work that it has just sent. */
  async after(companyId: string, onQueue: number, roundEnd: () => Promise<unknown>): Promise<void> {
    const started = performance.now();
    const other = this.#present.find((one) => one.companyId !== companyId);
    if (onQueue < BACKLOG) {
      this.#present = [{ companyId, at: started }, ...(other ? [other] : [])];
    } else if (other && started - other.at < PRESENT_MS) {
      await Promise.race([roundEnd(), sleep(MAX_ROUND_MS)]);
      await sleep(REST_PER_WORK * Math.min(performance.now() - started, MAX_ROUND_MS));
    }
  }
}

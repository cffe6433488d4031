import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { inSpan, outsideTrace } from '@rulehold/telemetry';

interface Waiting<Item, Result> {
  item: Item;
  resolve: (result: Result) => void;
  reject: (error: unknown) => void;
}

interface BatcherOptions {
  maxItems?: number;
  /** For where requests first meet. In a crowd, a call waits a moment for more; later steps then share theirs too. */
  gathersInCrowds?: boolean;
}

const GATHER_MS = 2;
/** A crowd is this many items in one call, and is taken to last a while. */
const CROWD_ITEMS = 4;
const CROWD_MS = 100;

/**
 * Sends concurrent items in one call. A lone item goes in the same turn of the event loop; those that come
 * while a call is out go together in the next, so none is answered from a call that began before it came.
 */
export class Batcher<Item, Result> {
  readonly #send: (items: Item[]) => Promise<Result[]>;
  readonly #maxItems: number;
  readonly #waiting: Waiting<Item, Result>[] = [];
  readonly #gathersInCrowds: boolean;
  #crowdedUntil = 0;
  #isSending = false;

  /** `send` gives one result for each item, in order. */
  constructor(
    send: (items: Item[]) => Promise<Result[]>,
    { maxItems = 200, gathersInCrowds = false }: BatcherOptions = {},
  ) {
    this.#send = send;
    this.#maxItems = maxItems;
    this.#gathersInCrowds = gathersInCrowds;
  }

  add(item: Item): Promise<Result> {
    return inSpan('sql batch', { 'db.system.name': 'postgresql' }, () => this.#enqueue(item));
  }

  #enqueue(item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ item, resolve, reject });
      if (this.#isSending) return;
      this.#isSending = true;
      outsideTrace(() => setImmediate(() => void this.#drain()));
    });
  }

  async #drain(): Promise<void> {
    while (this.#waiting.length > 0) {
      if (this.#gathersInCrowds) await this.#gather();
      const batch = this.#waiting.splice(0, this.#maxItems);
      try {
        const results = await this.#send(batch.map(({ item }) => item));
        batch.forEach(({ resolve }, index) => resolve(results[index] as Result));
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    this.#isSending = false;
  }

  async #gather(): Promise<void> {
    if (performance.now() < this.#crowdedUntil && this.#waiting.length < this.#maxItems) {
      await sleep(GATHER_MS);
      // Timers run before sockets are read.
      await nextTurn();
    }
    if (this.#waiting.length >= CROWD_ITEMS) this.#crowdedUntil = performance.now() + CROWD_MS;
  }
}

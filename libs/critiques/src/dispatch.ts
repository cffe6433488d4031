import { Refusal } from '@rulehold/contracts/refusal';
import { newId } from '@rulehold/db';
import { Lines, type Queues, type Redis } from '@rulehold/queue';
import type { Plan } from '@rulehold/rulebook';
import type { Sealer } from '@rulehold/sealing';
import { type Settings, wholeNumber } from '@rulehold/settings';
import { log } from '@rulehold/telemetry';
import { z } from 'zod';
import { CompanyBatches } from './company-batches.ts';
import type { CritiqueStore } from './critique-store.ts';
import { timedOut } from './failures.ts';
import { GivingWay } from './giving-way.ts';
import {
  EXACT_CRITIQUES,
  JUDGED_CRITIQUES,
  openMessage,
  type Order,
  type Report,
  sealMessage,
} from './jobs.ts';
import type { Receipt } from './receipt.ts';

const LOOK_EVERY_MS = 2000;
const EXACT_PER_COMPANY = 128;
/** Longer texts travel alone, which bounds the size of a job. */
const MAX_SHARED_LENGTH = 20_000;

const Variables = z.object({ RULEHOLD_JUDGED_PER_COMPANY: wholeNumber(16, 1, JUDGED_CRITIQUES.concurrency) });

function isShort({ subject }: Order): boolean {
  const inputLength = subject.messages
    ? JSON.stringify(subject.messages).length
    : (subject.input?.length ?? 0);
  return subject.output.length + inputLength <= MAX_SHARED_LENGTH;
}

function intoJobs(orders: Order[]): Order[][] {
  const { short, long = [] } = Object.groupBy(orders, (order) => (isShort(order) ? 'short' : 'long'));
  return [...(short ? [short] : []), ...long.map((order) => [order])];
}

/**
 * Hands orders to the workers and waits for their word. Only so many of a company's orders are on a queue at
 * once; the rest wait here, so that its backlog is never in front of another company's critique.
 */
export class Dispatch {
  readonly #queues: Queues;
  readonly #redis: Redis;
  readonly #sealer: Sealer;
  readonly #store: CritiqueStore;
  readonly #channel = newId('critiques');
  readonly #waiting = new Map<string, PromiseWithResolvers<Receipt>>();
  readonly #exactLines = new Lines(EXACT_PER_COMPANY);
  readonly #judgedLines: Lines;
  readonly #givingWay = new GivingWay();
  readonly #exactRounds = new CompanyBatches<Order, void>(async (companyId, orders) => {
    await this.#sendRound(companyId, orders);
    return [];
  });

  constructor(queues: Queues, redis: Redis, sealer: Sealer, store: CritiqueStore, settings: Settings) {
    this.#queues = queues;
    this.#redis = redis;
    this.#sealer = sealer;
    this.#store = store;
    this.#judgedLines = new Lines(settings.read(Variables).RULEHOLD_JUDGED_PER_COMPANY);
  }

  start(): void {
    this.#redis.listen(this.#channel, (message) => this.#hear(message));
  }

  /** A rejection only means that no receipt came. The caller must then release the hold to learn the outcome. */
  async send(companyId: string, order: Order, plan: Plan): Promise<Receipt> {
    const isJudged = plan.rules.some(({ definition }) => definition.family === 'judged');
    const word = Promise.withResolvers<Receipt>();
    this.#waiting.set(order.id, word);
    const deadline = setTimeout(() => word.reject(timedOut()), order.deadline - Date.now());
    let looks: NodeJS.Timeout | undefined;
    const leave = (isJudged ? this.#judgedLines : this.#exactLines).join(companyId, () => {
      const sent = isJudged
        ? this.#enqueue(companyId, [order], true)
        : this.#exactRounds.add(companyId, order);
      sent.catch(word.reject);
      looks = setInterval(() => void this.#look(companyId, order.id), LOOK_EVERY_MS);
    });
    try {
      return await word.promise;
    } finally {
      clearTimeout(deadline);
      clearInterval(looks);
      this.#waiting.delete(order.id);
      leave();
    }
  }

  async #sendRound(companyId: string, orders: Order[]): Promise<void> {
    await Promise.all(intoJobs(orders).map((job) => this.#enqueue(companyId, job, false)));
    await this.#givingWay.after(companyId, this.#exactLines.runningIn(companyId), () =>
      Promise.allSettled(orders.flatMap(({ id }) => this.#waiting.get(id)?.promise ?? [])),
    );
  }

  async #enqueue(companyId: string, orders: Order[], isJudged: boolean): Promise<void> {
    const job = {
      companyId,
      replyTo: this.#channel,
      sealedOrders: sealMessage(this.#sealer, companyId, orders),
    };
    await this.#queues.add(isJudged ? JUDGED_CRITIQUES : EXACT_CRITIQUES, job);
  }

  /** A report can be lost with Redis. A failed look changes nothing, since the deadline still comes. */
  async #look(companyId: string, id: string): Promise<void> {
    const receipt = await this.#store.look(companyId, id).catch(() => undefined);
    if (receipt) this.#waiting.get(id)?.resolve(receipt);
  }

  #hear(message: string): void {
    try {
      for (const { id, receipt, failure } of openMessage<Report>(this.#sealer, this.#channel, message)) {
        const word = this.#waiting.get(id);
        if (receipt) word?.resolve(receipt);
        else word?.reject(failure ? new Refusal(failure.code, failure.detail, failure) : timedOut());
      }
    } catch (error) {
      log.error({ err: error }, "A worker's report could not be read");
    }
  }
}

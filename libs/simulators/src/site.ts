import { createHash } from 'node:crypto';
import type { Fields } from '@rulehold/action-rules/arguments';
import type { StartingState } from '@rulehold/contracts/simulation';

export interface SiteOptions {
  service: string;
  seed: string;
  now: () => number;
  invents: boolean;
  task: string;
  /** Shared by a world's sites. Invented records are added to it. */
  start: StartingState['records'];
}

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';

/** One service's records, ids and clock. */
export class Site {
  readonly service: string;
  readonly task: string;
  readonly now: () => number;
  invents: boolean;
  readonly #seed: string;
  readonly #start: StartingState['records'];
  readonly #collections = new Map<string, Map<string, Fields>>();
  readonly #counts = new Map<string, number>();
  readonly #removed = new Set<string>();

  constructor({ service, seed, now, invents, task, start }: SiteOptions) {
    this.service = service;
    this.task = task;
    this.now = now;
    this.invents = invents;
    this.#seed = seed;
    this.#start = start;
    for (const record of start.filter((one) => one.service === service)) {
      this.put(record.collection, record.id, structuredClone(record.fields));
    }
  }

  get(collection: string, id: string): Fields | undefined {
    return this.#collections.get(collection)?.get(id);
  }

  /** Oldest first. */
  all(collection: string): Fields[] {
    return [...(this.#collections.get(collection)?.values() ?? [])];
  }

  /** Everything that it holds, in the form that a site starts from. */
  records(): StartingState['records'] {
    return [...this.#collections].flatMap(([collection, records]) =>
      [...records].map(([id, fields]) => ({ service: this.service, collection, id, fields })),
    );
  }

  put(collection: string, id: string, fields: Fields): Fields {
    const records = this.#collections.get(collection) ?? new Map<string, Fields>();
    this.#collections.set(collection, records.set(id, fields));
    return fields;
  }

  remove(collection: string, id: string): void {
    this.#collections.get(collection)?.delete(id);
    this.#removed.add(`${collection} ${id}`);
  }

  wasRemoved(collection: string, id: string): boolean {
    return this.#removed.has(`${collection} ${id}`);
  }

  /** Adds a record as if it had always been there. */
  preexist(collection: string, id: string, fields: Fields): Fields {
    const present = this.get(collection, id);
    if (present) return present;
    this.#start.push({ service: this.service, collection, id, fields: structuredClone(fields) });
    return this.put(collection, id, fields);
  }

  /** The record, or while inventing a fitting one. What was deleted stays gone. */
  find(collection: string, id: string, fitting: () => Fields): Fields | undefined {
    const mayInvent = this.invents && !this.wasRemoved(collection, id);
    return this.get(collection, id) ?? (mayInvent ? this.preexist(collection, id, fitting()) : undefined);
  }

  /** From 1, for each name apart, so that an extra call of one kind does not shift the ids of another. */
  next(name: string): number {
    const count = (this.#counts.get(name) ?? 0) + 1;
    this.#counts.set(name, count);
    return count;
  }

  newId(prefix: string): string {
    return this.idFor(prefix, `${this.#seed} ${this.next(prefix)}`);
  }

  /** The same for the same basis whatever the seed, so that invented records never clash with new ones. */
  idFor(prefix: string, basis: string): string {
    const bytes = this.#digest(`${prefix} ${basis}`).subarray(0, 24);
    return prefix + [...bytes].map((byte) => ALPHABET[byte % ALPHABET.length]).join('');
  }

  newUuid(): string {
    return this.uuidFor(`${this.#seed} ${this.next('uuid')}`);
  }

  uuidFor(basis: string): string {
    const hex = this.#digest(basis).toString('hex');
    return hex.replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');
  }

  #digest(text: string): Buffer {
    return createHash('sha256').update(`${this.service} ${text}`).digest();
  }
}

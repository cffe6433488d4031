import type { Fields } from '@rulehold/action-rules/arguments';
import type { Json } from '@rulehold/contracts/json';
import type { Call, Effect } from '@rulehold/contracts/recording';
import type { FailureKind, HttpRequest } from './messages.ts';
import type { Site } from './site.ts';

/** An effect. Its business key is the call's unless it says otherwise. */
export type Change = Omit<Effect, 'business_key'> & { business_key?: string };

export interface Answer {
  status: number;
  /** Text is sent as it is, null as nothing, and the rest as JSON. */
  body: Json;
  headers?: Record<string, string>;
  changes?: Change[];
  /** Things already were as the call asked. */
  repeated?: boolean;
  isError?: boolean;
}

/** How a vendor treats a key that it has seen. */
export interface KeyRules {
  /** Whether an answer is saved and given again. */
  saves(answer: Answer): boolean;
  mismatch(key: string): Answer;
  inUse(key: string): Answer;
}

/** A request that a simulator has understood and not yet acted on. */
export interface Operation {
  name: string;
  aliases?: string[];
  kind: Call['kind'];
  values: Fields;
  unreadable?: string[];
  /** The arguments that say which thing is done. By default, all that do not change between attempts. */
  keyFields?: string[];
  idempotency?: { key: string; rules: KeyRules };
  perform(): Answer;
  failure(kind: FailureKind): Answer;
}

/** One vendor's API. */
export interface Simulator {
  hosts: RegExp;
  /** Undefined leaves the request to the project's descriptions and the generic store. */
  read: (site: Site, request: HttpRequest) => Operation | undefined;
  /** Adds a project's declared starting data. By default, as plain records. */
  addData?: (site: Site, collection: string, records: Fields[]) => void;
}

/** Thrown to end an operation with the vendor's own error. */
export class Declined extends Error {
  readonly answer: Answer;

  constructor(answer: Answer) {
    super(`Declined with status ${answer.status}`);
    this.answer = answer;
  }
}

export function headerOf({ headers }: HttpRequest, name: string): string | undefined {
  const value = headers[name];
  return (Array.isArray(value) ? value[0] : value) || undefined;
}

export function pathOf({ path }: HttpRequest): string {
  return (path.split('?')[0] ?? '').replace(/(?<=.)\/$/, '');
}

export const RETRY_SOON = { 'retry-after': '1' };

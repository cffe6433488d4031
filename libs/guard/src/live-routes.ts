import { canJudgeBeforeCall, type BeforeCallRule } from '@rulehold/action-rules';
import type { NewGuardRoute } from '@rulehold/contracts/guard';
import { notFound, Refusal } from '@rulehold/contracts/refusal';
import { Batcher, type Database, type GuardGrant } from '@rulehold/db';
import type { Rules } from '@rulehold/rulebook';
import { LRUCache } from 'lru-cache';
import { settingsOf } from './guard-routes.ts';

/** How long a route may go on with a rule's version after a newer one is saved. */
const RULES_FRESH_MS = 2000;

export interface LiveRule {
  id: string | null;
  name: string;
  version: number | null;
  /** Undefined if the reference no longer leads to a rule that Guard can judge. */
  definition: BeforeCallRule | undefined;
}

export interface LiveRoute {
  companyId: string;
  id: string;
  settings: NewGuardRoute;
  isStopped: boolean;
  rules: LiveRule[];
  grants: GuardGrant[];
}

export interface RouteHead {
  id: string;
  company_id: string;
  revision: number;
}

/** Routes as the proxy needs them. Every call reads the revision, so a stop or a lowering counts at once. */
export class LiveRoutes {
  readonly #database: Database;
  readonly #rules: Rules;
  readonly #heads: Batcher<string, RouteHead | undefined>;
  readonly #loaded = new LRUCache<string, Promise<LiveRoute>>({ max: 1000, ttl: RULES_FRESH_MS });

  constructor(database: Database, rules: Rules) {
    this.#database = database;
    this.#rules = rules;
    this.#heads = new Batcher(
      async (ids) => {
        const rows = await database.query<RouteHead>('SELECT * FROM find_guard_routes($1)', [
          [...new Set(ids)],
        ]);
        return ids.map((id) => rows.find((row) => row.id === id));
      },
      { gathersInCrowds: true },
    );
  }

  /** Apart from `open`, so that it can go on while the key is looked up. */
  async headOf(id: string): Promise<RouteHead | undefined> {
    return /^grd_\w+$/.test(id) ? this.#heads.add(id) : undefined;
  }

  open(companyId: string, id: string, head: RouteHead | undefined): Promise<LiveRoute> {
    if (head?.company_id !== companyId) throw notFound('Guard route', id);
    const name = `${id} ${head.revision}`;
    const known = this.#loaded.get(name);
    if (known) return known;
    const loading = this.#load(companyId, id);
    this.#loaded.set(name, loading);
    loading.catch(() => this.#loaded.delete(name));
    return loading;
  }

  async #load(companyId: string, id: string): Promise<LiveRoute> {
    const row = await this.#database.inCompany(companyId, (tx) =>
      tx.guardRoute.findFirst({ where: { companyId, id }, include: { grants: true } }),
    );
    if (!row) throw notFound('Guard route', id);
    const settings = settingsOf(row);
    const rules: LiveRule[] = [];
    for (const reference of settings.rules) rules.push(await this.#rule(companyId, reference));
    return { companyId, id, settings, isStopped: row.isStopped, rules, grants: row.grants };
  }

  async #rule(companyId: string, reference: string): Promise<LiveRule> {
    try {
      const { id, name, version, definition } = await this.#rules.get(companyId, reference);
      return { id, name, version, definition: canJudgeBeforeCall(definition) ? definition : undefined };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { id: null, name: reference, version: null, definition: undefined };
    }
  }
}

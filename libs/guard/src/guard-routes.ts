import { canJudgeBeforeCall, isAbout } from '@rulehold/action-rules';
import type { CompanyCaller } from '@rulehold/contracts/access';
import {
  MAX_GUARD_ROUTES,
  type GuardRoute,
  type GuardRouteChange,
  type NewGuardRoute,
} from '@rulehold/contracts/guard';
import type { Json } from '@rulehold/contracts/json';
import type { Page, PageQuery } from '@rulehold/contracts/paging';
import { notFound, Refusal } from '@rulehold/contracts/refusal';
import type { Rule } from '@rulehold/contracts/rulebook';
import {
  after,
  type Database,
  type GuardRoute as Row,
  lockName,
  newestFirst,
  newId,
  paged,
  type Transaction,
} from '@rulehold/db';
import type { AuditLog } from '@rulehold/identity';
import type { Outbound } from '@rulehold/outbound';
import type { Rules } from '@rulehold/rulebook';
import { httpOrigin, type Settings } from '@rulehold/settings';
import { z } from 'zod';
import { namesOf } from './guarded-call.ts';

export const PROXY_PATH = '/guard';

export function settingsOf(row: Pick<Row, 'settings'>): NewGuardRoute {
  return row.settings as NewGuardRoute;
}

/** Raises the route's revision, and so also locks its row. */
export async function reviseRoute(tx: Transaction, companyId: string, id: string): Promise<Row> {
  const [row] = await tx.guardRoute.updateManyAndReturn({
    where: { companyId, id },
    data: { revision: { increment: 1 } },
  });
  if (!row) throw notFound('Guard route', id);
  return row;
}

/** A rule that would never judge a call protects nothing, and whoever added it thinks that it does. */
function objectionTo({ definition }: Rule, route: NewGuardRoute): string | undefined {
  if (!canJudgeBeforeCall(definition))
    return `"${definition.family}" rules cannot be judged before a call is sent`;
  if (definition.family === 'argument_allowed' && definition.from_task)
    return "it reads the agent's task, which Guard does not see";
  const blank = { arguments: {}, business_key: null, step: 0, at_ms: 0, acted: 'yes' } as const;
  if (route.operations.some((operation) => isAbout(definition, { ...namesOf(route, operation), ...blank })))
    return undefined;
  return `it is about none of the operations of "${route.tool}"; compare its tool and operation with the route's`;
}

export class GuardRoutes {
  readonly #database: Database;
  readonly #rules: Rules;
  readonly #outbound: Outbound;
  readonly #audit: AuditLog;
  readonly #apiUrl: string;

  constructor(database: Database, rules: Rules, outbound: Outbound, audit: AuditLog, settings: Settings) {
    this.#database = database;
    this.#rules = rules;
    this.#outbound = outbound;
    this.#audit = audit;
    this.#apiUrl = settings.read(z.object({ RULEHOLD_API_URL: httpOrigin })).RULEHOLD_API_URL;
  }

  async create(caller: CompanyCaller, settings: NewGuardRoute): Promise<GuardRoute> {
    const { companyId } = caller;
    await this.#check(companyId, settings, []);
    return this.#write(caller, 'guard.route_created', settings, async (tx) => {
      await lockName(tx, `guard routes ${companyId}`);
      if ((await tx.guardRoute.count()) >= MAX_GUARD_ROUTES) {
        throw new Refusal(
          'CONFLICT',
          `A company may have ${MAX_GUARD_ROUTES} Guard routes. Delete one first.`,
        );
      }
      return tx.guardRoute.create({ data: { companyId, id: newId('grd'), settings } });
    });
  }

  async get(companyId: string, id: string): Promise<GuardRoute> {
    return this.#show(await this.#find(companyId, id));
  }

  async list(companyId: string, query: PageQuery): Promise<Page<GuardRoute>> {
    const rows = await this.#database.inCompany(companyId, (tx) =>
      tx.guardRoute.findMany({ where: { companyId, ...after(query) }, ...newestFirst(query) }),
    );
    return paged(rows, query, (row) => this.#show(row));
  }

  async change(caller: CompanyCaller, id: string, change: GuardRouteChange): Promise<GuardRoute> {
    const { companyId } = caller;
    const before = settingsOf(await this.#find(companyId, id));
    await this.#check(companyId, { ...before, ...change }, before.rules);
    return this.#write(caller, 'guard.route_changed', change, async (tx) => {
      const settings = { ...settingsOf(await reviseRoute(tx, companyId, id)), ...change };
      const names = settings.operations.map(({ name }) => name);
      // Renaming an operation must not be a way round its grant.
      const orphan = await tx.guardGrant.findFirst({ where: { routeId: id, operation: { notIn: names } } });
      if (orphan)
        throw new Refusal(
          'CONFLICT',
          `"${orphan.operation}" has an autonomy grant. An admin must remove that first.`,
        );
      return tx.guardRoute.update({ where: { companyId_id: { companyId, id } }, data: { settings } });
    });
  }

  setStopped(caller: CompanyCaller, id: string, isStopped: boolean): Promise<GuardRoute> {
    const { companyId } = caller;
    return this.#write(caller, isStopped ? 'guard.route_stopped' : 'guard.route_resumed', {}, async (tx) => {
      await reviseRoute(tx, companyId, id);
      return tx.guardRoute.update({ where: { companyId_id: { companyId, id } }, data: { isStopped } });
    });
  }

  async delete(caller: CompanyCaller, id: string): Promise<void> {
    const { companyId } = caller;
    await this.#write(caller, 'guard.route_deleted', {}, async (tx) => {
      await reviseRoute(tx, companyId, id);
      return tx.guardRoute.delete({ where: { companyId_id: { companyId, id } } });
    });
  }

  async #find(companyId: string, id: string): Promise<Row> {
    const row = await this.#database.inCompany(companyId, (tx) =>
      tx.guardRoute.findFirst({ where: { companyId, id } }),
    );
    if (!row) throw notFound('Guard route', id);
    return row;
  }

  #write(
    { companyId, actor }: CompanyCaller,
    action: string,
    details: Record<string, Json>,
    write: (tx: Transaction) => Promise<Row>,
  ): Promise<GuardRoute> {
    return this.#database.inCompany(companyId, async (tx) => {
      const row = await write(tx);
      await this.#audit.record(tx, { companyId, actor, action, targetId: row.id, details });
      return this.#show(row);
    });
  }

  /** A rule that the route already has may since have been archived, and goes on running. */
  async #check(companyId: string, route: NewGuardRoute, rulesBefore: string[]): Promise<void> {
    const objection = this.#outbound.objectionToBase(route.upstream_url);
    if (objection) throw new Refusal('INVALID_REQUEST', `upstream_url: ${objection}`);
    for (const [index, reference] of route.rules.entries()) {
      const rule = await this.#rules[rulesBefore.includes(reference) ? 'get' : 'resolve'](
        companyId,
        reference,
      );
      const fault = objectionTo(rule, route);
      if (fault)
        throw new Refusal('INVALID_REQUEST', `rules[${index}]: Guard cannot use "${rule.name}": ${fault}.`);
    }
  }

  #show(row: Row): GuardRoute {
    return {
      id: row.id,
      proxy_url: `${this.#apiUrl}${PROXY_PATH}/${row.id}`,
      ...settingsOf(row),
      stopped: row.isStopped,
      created_at: row.createdAt.toISOString(),
    };
  }
}

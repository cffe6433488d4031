import { type Access, SCOPES } from '@rulehold/contracts/access';
import type { ErrorCode } from '@rulehold/contracts/error-catalogue';
import type { Route } from '@rulehold/contracts/route';
import { ALL_ROUTES } from '@rulehold/contracts/routes';
import { describe, expect, test } from 'vitest';
import { type Answer, Client, expectRefusal, operator, withKey } from '../../testing/client.ts';
import { newMember, newPerson, newStaff } from '../../testing/people.ts';
import { fill, placesOf, sampleBody, sampleIds } from './sample-calls.ts';
import { nameOf, newOwner, type Owner } from './sample.ts';
import { SAMPLES } from './samples/index.ts';

/** Their parameter is a name that any company may use, and not the id of something owned. */
const NAMING_NOTHING_OWNED = [
  'POST /v1/example-projects/{name}/copies',
  'POST /v1/workflows/{name}/cases',
  'PUT /v1/company/hosts/{host}',
];

const [owner, stranger] = await Promise.all([newOwner(), newOwner()]);

const routesFor = (...callers: Access['who'][]) =>
  ALL_ROUTES.filter(({ access }) => callers.includes(access.who));
const routesWith = (field: 'scope' | 'role', value: string) =>
  ALL_ROUTES.filter(({ access }) => Reflect.get(access, field) === value);

const call = (client: Client, route: Route, ids: string[] = [], body?: unknown) =>
  client.send(route.method, fill(route.path, ids), body);

/** Each route that does not refuse the client with this code, and what it answered. */
async function notRefusing(client: Client, routes: Route[], code: ErrorCode): Promise<string[]> {
  expect(routes).not.toEqual([]);
  const others = [];
  for (const route of routes) {
    const { status, body } = await call(client, route);
    if (body?.code !== code) others.push(`${nameOf(route)}: ${status} ${body?.detail}`);
  }
  return others;
}

test('every route has a handler', async () => {
  const visitor = new Client();
  const { detail: noRoute } = await expectRefusal(visitor.get('/v1/absent'), 'NOT_FOUND');
  const unserved = [];
  for (const route of ALL_ROUTES) {
    if ((await call(visitor, route)).body?.detail === noRoute) unserved.push(nameOf(route));
  }
  expect(unserved).toEqual([]);
});

describe('a route refuses', () => {
  test('a caller with no key, or an unknown one', async () => {
    const guarded = routesFor('company', 'member', 'user', 'staff');
    expect(await notRefusing(new Client(), guarded, 'INVALID_KEY')).toEqual([]);
    expect(await notRefusing(withKey('made-up'), guarded, 'INVALID_KEY')).toEqual([]);
  });

  test.each(SCOPES)('a key with every scope but %s, if it takes that one', async (scope) => {
    const { client } = await owner.company.newKey(SCOPES.filter((other) => other !== scope));
    expect(await notRefusing(client, routesWith('scope', scope), 'FORBIDDEN')).toEqual([]);
  });

  test("a company's key, if it is for people or staff", async () => {
    expect(await notRefusing(owner.company, routesFor('member', 'user', 'staff'), 'FORBIDDEN')).toEqual([]);
  });

  test("the operator's key, if it is not for staff", async () => {
    expect(await notRefusing(operator(), routesFor('company', 'member', 'user'), 'FORBIDDEN')).toEqual([]);
  });

  test('a member, if it is for admins', async () => {
    const member = await newMember(owner.company);
    expect(await notRefusing(member, routesWith('role', 'admin'), 'FORBIDDEN')).toEqual([]);
  });

  test("a company's admin, if it is for staff", async () => {
    expect(await notRefusing(owner.admin, routesFor('staff'), 'FORBIDDEN')).toEqual([]);
  });

  test('support, if it is for operators', async () => {
    const support = await newStaff('support');
    expect(await notRefusing(support, routesWith('role', 'operator'), 'FORBIDDEN')).toEqual([]);
  });

  test('a person who names a company without being in it', async () => {
    const outsider = (await newPerson()).actIn(owner.company.id);
    expect(await notRefusing(outsider, routesFor('company', 'member'), 'NOT_FOUND')).toEqual([]);
  });

  test.each(routesFor('bearer-of'))('a valid call without its proof: $method $path', async (route) => {
    const { status } = await call(new Client(), route, [], await sampleBody(route, owner));
    expect(status).toBeOneOf([400, 401, 404]);
  });
});

describe('a second company finds nothing where the owner does', () => {
  const routes = routesFor('company', 'member')
    .filter((route) => placesOf(route).length > 0 && !NAMING_NOTHING_OWNED.includes(nameOf(route)))
    // Last, since what they delete may be something that was made only once.
    .toSorted((a, b) => Number(a.method === 'DELETE') - Number(b.method === 'DELETE'));

  async function callAs(caller: Owner, route: Route, ids: string[]): Promise<Answer> {
    const client = route.access.who === 'member' ? caller.admin : caller.company;
    return call(client, route, ids, await sampleBody(route, caller));
  }

  test.each(routes.map((route) => [nameOf(route), route] as const))('%s', async (_, route) => {
    const ids = await sampleIds(route, owner);
    const refused = await callAs(stranger, route, ids);
    expect(refused.status, refused.text).toBe(404);

    if (ids.length > 1 && placesOf(route).at(-1)!.endsWith('id}')) {
      const ownParent = (await sampleIds(route, stranger)).with(-1, ids.at(-1)!);
      expect((await callAs(stranger, route, ownParent)).status, 'under a parent of its own').toBe(404);
    }

    // The sample need not be in the state that the route wants: a run that has ended takes no reply.
    const { status, text } = await callAs(owner, route, ids);
    expect(status < 300 || status === 409 || status === 422, `The owner got ${status}: ${text}`).toBe(true);
  });

  test('and no sample outlives its route', () => {
    const known = new Set(ALL_ROUTES.flatMap((route) => [nameOf(route), ...placesOf(route)]));
    const named = [...Object.keys(SAMPLES.ids), ...Object.keys(SAMPLES.bodies), ...NAMING_NOTHING_OWNED];
    expect(named.filter((name) => !known.has(name))).toEqual([]);
  });
});

import { ALL_ROUTES } from '@rulehold/contracts/routes';
import { type Client, ok, operator } from '../../testing/client.ts';

/** These say what the service is like now, or put stored things into words that may be improved. */
const NOT_STORED =
  /\/(progress|runner-status|example-projects|packs|sessions|usage|statistics|discovery|checks|follow-ups|actions|task)$/;

/** Where a path's ids are found, if not under `id` in the list above it. */
const SOURCES: Record<string, [list: RegExp, field: string]> = {
  '/v1/snapshots': [/^\/v1\/runs$/, 'snapshot_id'],
  '/v1/trials': [/^\/v1\/runs\/\w+\/trials$/, 'id'],
  '/v1/staff/validations': [/^\/v1\/validations$/, 'id'],
};

/** The answer of every route that reads something stored, for everything that is stored, by its address. */
export async function readEverything(admin: Client): Promise<Record<string, unknown>> {
  const answers = new Map<string, any>();
  const idsUnder = (parent: string, name: string): string[] => {
    const [list, field] = SOURCES[parent] ?? [new RegExp(`^${parent}$`), name];
    const lists = [...answers].filter(([address]) => list.test(address.split('?')[0]));
    return [...new Set(lists.flatMap(([, { data }]) => data.map((item) => item[field])))];
  };
  const addressesOf = (path: string): string[] => {
    const [, parent, name, rest] = /^(.*?)\/\{(\w+)\}(.*)$/.exec(path) ?? [];
    return name ? idsUnder(parent, name).flatMap((id) => addressesOf(`${parent}/${id}${rest}`)) : [path];
  };
  // Each list comes before the routes that need its ids.
  const rank = (path: string) => (path.startsWith('/v1/trials/') ? 99 : path.split('/').length);
  const routes = ALL_ROUTES.filter(({ method, answer, access, path }) => {
    return (
      method === 'GET' && answer && !['anyone', 'bearer-of'].includes(access.who) && !NOT_STORED.test(path)
    );
  });
  for (const { path, access, query } of routes.toSorted((a, b) => rank(a.path) - rank(b.path))) {
    const client = access.who === 'staff' ? operator() : admin;
    for (const address of addressesOf(path).map((one) => (query ? `${one}?limit=100` : one))) {
      answers.set(address, await ok(client.get(address)));
    }
  }
  answers.set('/v1/rules?archived=true', await ok(admin.get('/v1/rules?archived=true')));
  return Object.fromEntries(answers);
}

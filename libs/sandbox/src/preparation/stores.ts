import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import type { FoundStore } from '@rulehold/contracts/discovery';
import { PROJECT_ROOT } from '@rulehold/contracts/trial';
import { quoteForShell } from '@rulehold/contracts/words';
import type { Cell } from '../cell.ts';
import { DEPENDENCIES } from '../paths.ts';
import type { Tools } from '../tools.ts';
import type { Recipe } from './recipes.ts';
import { SetupError } from './setup-error.ts';

const DATA = `${DEPENDENCIES}/postgres`;
const POSTGRES_OPTIONS =
  '-k /tmp -c fsync=off -c shared_buffers=16MB -c autovacuum=off -c log_min_messages=fatal';
const SERVERS = { postgres: 'postgres', redis: 'redis-server' };
/** Names that Postgres has without being asked. */
const BUILT_IN = new Set(['postgres', 'template1']);

/** An empty Postgres with the store's user and database is made once, and lies under each trial's disk. */
export function storeRecipe(store: FoundStore, { programs }: Tools): Recipe {
  if (!programs.has(SERVERS[store.kind])) {
    throw new SetupError('store', `The runner has no ${SERVERS[store.kind]}. Its operator must install it.`);
  }
  if (store.kind === 'redis') return { stage: 'store', steps: [] };
  const { user, database } = namesOf(store);
  const statements = [
    ...(BUILT_IN.has(user) ? [] : [`CREATE ROLE ${identifier(user)} SUPERUSER LOGIN`]),
    ...(BUILT_IN.has(database) ? [] : [`CREATE DATABASE ${identifier(database)} OWNER ${identifier(user)}`]),
  ];
  const commands = [
    `initdb -D ${DATA} -U postgres --auth=trust --encoding=UTF8 --no-sync --wal-segsize=1`,
    `printf '%s\\n' ${statements.map(quoteForShell).join(' ')} | postgres --single -D ${DATA} ${POSTGRES_OPTIONS} postgres`,
  ];
  return { stage: 'store', steps: commands.map((command) => ({ command, folder: PROJECT_ROOT })) };
}

/** Resolves once each store answers, and has run its first SQL files. */
export async function startStores(
  cell: Cell,
  stores: FoundStore[],
  env: Record<string, string>,
): Promise<void> {
  for (const store of stores) {
    const command = serverCommand(store, env);
    cell.freePort(store.port);
    const server = cell.start({ command, stdin: '', folder: '/tmp' });
    if (!(await cell.waitForPort(store.port, server)))
      throw SetupError.ofCommand('store', command, await server.exited);
    if (store.kind === 'postgres') await loadPostgres(cell, store);
  }
}

function serverCommand({ kind, port }: FoundStore, env: Record<string, string>): string {
  if (kind === 'postgres') return `exec postgres -D ${DATA} -p ${port} -h 127.0.0.1 ${POSTGRES_OPTIONS}`;
  const password = quoteForShell(redisPassword(env));
  return `exec redis-server --port ${port} --bind 127.0.0.1 --save '' --loglevel warning --requirepass ${password}`;
}

/** Redis refuses a password that it does not expect, so it is given the one that the app will send. */
export function redisPassword(env: Record<string, string>): string {
  const url = Object.values(env).find((value) => value.startsWith('redis://'));
  return url === undefined ? (env.REDIS_PASSWORD ?? '') : unescape(URL.parse(url)?.password ?? '');
}

/** With which `psql` reaches a store's database. */
export function postgresVariables(store: FoundStore): Record<string, string> {
  const { user, database } = namesOf(store);
  return {
    PGHOST: '127.0.0.1',
    PGPORT: String(store.port),
    PGUSER: user,
    PGDATABASE: database,
    PGSSLMODE: 'disable',
  };
}

async function loadPostgres(cell: Cell, store: FoundStore): Promise<void> {
  const env = postgresVariables(store);
  const files = store.init_files.flatMap((file) => ['-f', posix.resolve(PROJECT_ROOT, file)]);
  const load = files.length > 0 ? '; psql -qX -v ON_ERROR_STOP=1' : '';
  // The port opens a moment before the server takes queries.
  const command = `until pg_isready -q; do sleep 0.01; done${load}`;
  const exit = await cell.start({ command, args: files, env, stdin: '' }).exited;
  if (exit.code !== 0) throw SetupError.ofCommand('store', `psql ${files.join(' ')}`, exit);
}

function namesOf(store: FoundStore): { user: string; database: string } {
  const user = store.user ?? 'postgres';
  return { user, database: store.database ?? user };
}

function identifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

import { readFileSync } from 'node:fs';
import { PROJECT_ROOT } from '@rulehold/contracts/trial';
import { quoteForShell } from '@rulehold/contracts/words';
import { postgresVariables, redisPassword } from '@rulehold/sandbox';
import type { SqlAnswer } from '@rulehold/sequences';
import { StartFailure } from '../agent/channel.ts';
import type { StartOptions, Trial } from '../driver.ts';

const QUERY_SQLITE = readFileSync(new URL('query-sqlite.cjs', import.meta.url), 'utf8');
const SAVED = '/tmp/.rulehold';
const CLEAN_DATABASE = 'rulehold_clean';
const MAX_ROWS = 3;
const MAX_ROWS_LENGTH = 500;
const QUERY_SECONDS = 20;
const KEPT_AS_THEY_ARE = ['node_modules', '__pycache__', '.cache', '.rulehold', '.s.PGSQL*'];

const PRUNED = KEPT_AS_THEY_ARE.map((name) => `-name '${name}' -prune -o`).join(' ');
/** The runner's own programs may be mounted under /tmp, where they are read-only. */
const FIND_FILES = `find ${PROJECT_ROOT} /tmp -xdev ${PRUNED} -type f -writable`;
const SAVE_FILES = [
  `mkdir -p ${SAVED}`,
  `${FIND_FILES} -print0 | tar -cPf ${SAVED}/files.tar --null -T -`,
  `touch ${SAVED}/stamp`,
].join(' && ');
const RESTORE_FILES = [
  `${FIND_FILES} -cnewer ${SAVED}/stamp -exec rm -f {} +`,
  `tar -xPf ${SAVED}/files.tar --skip-old-files`,
  `touch ${SAVED}/stamp`,
].join(' && ');

const psql = (...statements: string[]): string =>
  `psql -qX -v ON_ERROR_STOP=1 -d template1 ${statements.map((text) => `-c ${quoteForShell(text)}`).join(' ')}`;

/** Where an app keeps its data: its files, SQLite among them, and the trial's Postgres and Redis. */
export class AppData {
  readonly #trial: Trial;
  readonly #sqlite: string | null;
  readonly #postgres: Record<string, string> | undefined;

  constructor(trial: Trial, sqlite: string | null) {
    const store = trial.spec.stores.find(({ kind }) => kind === 'postgres');
    this.#trial = trial;
    this.#sqlite = sqlite;
    this.#postgres = store && postgresVariables(store);
  }

  /** Remembers the data as it is, which is after the migration and before the app's first start. */
  save(): Promise<void> {
    const database = this.#database();
    const copy = psql(`CREATE DATABASE ${CLEAN_DATABASE} TEMPLATE ${database} STRATEGY file_copy`);
    return this.#must([SAVE_FILES, ...(this.#postgres ? [copy] : [])]);
  }

  restore(): Promise<void> {
    const database = this.#database();
    const copy = psql(
      `DROP DATABASE ${database} WITH (FORCE)`,
      `CREATE DATABASE ${database} TEMPLATE ${CLEAN_DATABASE} STRATEGY file_copy`,
    );
    const password = redisPassword(this.#trial.spec.env);
    const signIn = password === '' ? '' : `REDISCLI_AUTH=${quoteForShell(password)} `;
    const flushes = this.#trial.spec.stores.flatMap(({ kind, port }) =>
      kind === 'redis' ? [`${signIn}redis-cli -p ${port} flushall >/dev/null`] : [],
    );
    return this.#must([RESTORE_FILES, ...(this.#postgres ? [copy] : []), ...flushes]);
  }

  /** The queries run inside the trial, and can only read. */
  async query(given: readonly string[]): Promise<SqlAnswer[]> {
    const queries = given.map((query) => query.trim().replace(/;$/, ''));
    const asking =
      this.#postgres && this.#sqlite === null ? this.#inPostgres(queries) : this.#inSqlite(queries);
    const { stdout } = await this.#trial.start({ ...asking, stdin: '', unrecorded: true }).exited;
    const texts = stdout.split(/^~\n/m).slice(0, -1);
    return queries.map((_, at) => {
      const text = texts[at]?.trim() ?? `ERROR: it gave no answer within ${QUERY_SECONDS} s`;
      return text === '' || text.startsWith('[') ? { rows: text } : { error: text.split('\n')[0] ?? '' };
    });
  }

  #inPostgres(queries: readonly string[]): StartOptions {
    const rowsOf = (query: string): string =>
      `SELECT left(jsonb_agg(r)::text, ${MAX_ROWS_LENGTH}) FROM (SELECT * FROM (${query}\n) q LIMIT ${MAX_ROWS}) r`;
    return {
      command: `exec 2>&1; timeout ${QUERY_SECONDS} psql -qXAt`,
      args: queries.flatMap((query) => ['-c', rowsOf(query), '-c', String.raw`\echo ~`]),
      env: {
        ...this.#postgres,
        PGOPTIONS: `-c default_transaction_read_only=on -c statement_timeout=${QUERY_SECONDS}s`,
      },
    };
  }

  #inSqlite(queries: readonly string[]): StartOptions {
    const order = { file: this.#sqlite, queries, rows: MAX_ROWS, length: MAX_ROWS_LENGTH };
    return {
      command: `timeout ${QUERY_SECONDS} node --no-warnings -e`,
      args: [QUERY_SQLITE, JSON.stringify(order)],
      env: { NODE_OPTIONS: '' },
    };
  }

  #database(): string {
    return `"${this.#postgres?.PGDATABASE?.replaceAll('"', '""')}"`;
  }

  async #must(commands: readonly string[]): Promise<void> {
    const options = {
      command: commands.join(' && '),
      env: { ...this.#postgres },
      stdin: '',
      unrecorded: true,
    };
    const { code, stderr } = await this.#trial.start(options).exited;
    if (code !== 0 && !this.#trial.signal.aborted)
      throw new StartFailure(`The app's data could not be made clean: ${stderr.slice(-500)}`);
  }
}

import { PrismaPg } from '@prisma/adapter-pg';
import { SettingsError, wholeNumber, type Settings } from '@rulehold/settings';
import { inSpan, log } from '@rulehold/telemetry';
import pg from 'pg';
import { z } from 'zod';
import { PrismaClient, type Prisma } from './generated/client.ts';

export type Transaction = Prisma.TransactionClient;

const CONNECT_TIMEOUT_MS = 15_000;
const STATEMENT_TIMEOUT_MS = 60_000;
const MAX_PREPARED_STATEMENTS = 500;

const Variables = z.object({
  DATABASE_URL: z.url(),
  RULEHOLD_DATABASE_CONNECTIONS: wholeNumber(20, 2, 500),
});

export class Database {
  /** Outside a company: it sees the tables that have none, and no row of the others. */
  readonly prisma: PrismaClient;
  readonly #pool: pg.Pool;
  readonly #statementNames = new Map<string, string>();

  constructor(settings: Settings) {
    const variables = settings.read(Variables);
    this.#pool = new pg.Pool({
      connectionString: variables.DATABASE_URL,
      max: variables.RULEHOLD_DATABASE_CONNECTIONS,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      idleTimeoutMillis: 300_000,
      statement_timeout: STATEMENT_TIMEOUT_MS,
      // A frozen process must not keep its locks, and a frozen server must not keep our requests.
      idle_in_transaction_session_timeout: STATEMENT_TIMEOUT_MS,
      query_timeout: STATEMENT_TIMEOUT_MS + 5000,
      options: '-c TimeZone=UTC -c jit=off',
      keepAlive: true,
    });
    this.#pool.on('error', (error) => log.warn({ err: error }, 'An idle database connection was lost'));
    // A connection that is lent out reports its loss to its query too. Unheard, the event would end the process.
    this.#pool.on('connect', (client) => client.on('error', () => {}));
    this.prisma = new PrismaClient({
      adapter: new PrismaPg(this.#pool),
      transactionOptions: { maxWait: CONNECT_TIMEOUT_MS, timeout: STATEMENT_TIMEOUT_MS },
    });
  }

  /** Refuses a role that row-level security does not bind. */
  async start(): Promise<void> {
    const [role] = await this.query<{ is_unbound: boolean }>(
      `SELECT rolsuper OR rolbypassrls OR pg_has_role(
         (SELECT relowner FROM pg_class WHERE oid = 'companies'::regclass), 'MEMBER') AS is_unbound
       FROM pg_roles WHERE rolname = current_user`,
    );
    if (role?.is_unbound === false) return;
    throw new SettingsError(
      "DATABASE_URL names the owner or a superuser, who sees every company. Use the application's role.",
    );
  }

  /** A transaction that sees and writes the rows of one company only. */
  inCompany<Result>(companyId: string, work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    return inSpan('sql transaction', { 'db.system.name': 'postgresql' }, () =>
      this.prisma.$transaction(async (tx) => {
        await tx.$executeRaw`SELECT set_config('rulehold.company_id', ${companyId}, true)`;
        return work(tx);
      }),
    );
  }

  /**
   * For sweeps: runs `work` in a transaction of each company that an SQL function lists. A failure is logged, so
   * that one company's bad row never keeps the others waiting.
   */
  async inEachCompany(
    call: string,
    work: (tx: Transaction, companyId: string) => Promise<unknown>,
    values: unknown[] = [],
  ): Promise<void> {
    for (const { id } of await this.query<{ id: string }>(`SELECT ${call} AS id`, values)) {
      await this.inCompany(id, (tx) => work(tx, id)).catch((error: unknown) =>
        log.error({ err: error, company_id: id, sweep: call }, 'A sweep failed for one company'),
      );
    }
  }

  /** One prepared statement, past Prisma: for SQL functions and hot paths. Values go in `values` only. */
  query<Row extends pg.QueryResultRow>(text: string, values: unknown[] = []): Promise<Row[]> {
    return inSpan('sql', { 'db.system.name': 'postgresql', 'db.query.text': text }, async () => {
      const { rows } = await this.#pool.query<Row>({ name: this.#nameOf(text), text, values });
      return rows;
    });
  }

  async close(): Promise<void> {
    await this.prisma.$disconnect();
    await this.#pool.end();
  }

  #nameOf(text: string): string | undefined {
    const names = this.#statementNames;
    if (!names.has(text) && names.size < MAX_PREPARED_STATEMENTS) names.set(text, `s${names.size}`);
    return names.get(text);
  }
}

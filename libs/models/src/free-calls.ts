import { DAY_SECONDS } from '@rulehold/contracts/durations';
import { Refusal } from '@rulehold/contracts/refusal';
import type { Database } from '@rulehold/db';
import { wholeNumber, type Settings } from '@rulehold/settings';
import PQueue from 'p-queue';
import { z } from 'zod';

const Variables = z.object({ RULEHOLD_JUDGE_FREE_CALLS: wholeNumber(200, 0, 1_000_000) });

/** Calls to the operator's model that nobody pays for: so many a day, and one at a time, for each company. */
export class FreeCalls {
  readonly #database: Database;
  readonly #limit: number;
  readonly #lines = new Map<string, PQueue>();

  constructor(settings: Settings, database: Database) {
    this.#database = database;
    this.#limit = settings.read(Variables).RULEHOLD_JUDGE_FREE_CALLS;
  }

  async admit<Answer>(companyId: string, ask: () => Promise<Answer>, signal: AbortSignal): Promise<Answer> {
    const askCounted = async (): Promise<Answer> => {
      await this.#count(companyId);
      return ask();
    };
    const line = this.#lines.get(companyId) ?? new PQueue({ concurrency: 1 });
    this.#lines.set(companyId, line);
    const answer = line.add(askCounted, { signal });
    void line.onIdle().then(() => this.#lines.delete(companyId));
    return answer;
  }

  async today(companyId: string): Promise<{ used: number; limit: number }> {
    const [row] = await this.#database.inCompany(
      companyId,
      async (tx) => tx.$queryRaw<{ calls: number }[]>`
        SELECT calls FROM free_model_calls WHERE company_id = ${companyId} AND day = current_date`,
    );
    return { used: row?.calls ?? 0, limit: this.#limit };
  }

  async #count(companyId: string): Promise<void> {
    const counted = await this.#database.inCompany(
      companyId,
      async (tx) => tx.$executeRaw`
        INSERT INTO free_model_calls AS tally (company_id, day, calls)
        SELECT ${companyId}, current_date, 1 WHERE ${this.#limit}::int > 0
        ON CONFLICT (company_id) DO UPDATE
        SET day = current_date, calls = CASE WHEN tally.day = current_date THEN tally.calls + 1 ELSE 1 END
        WHERE tally.day <> current_date OR tally.calls < ${this.#limit}`,
    );
    if (counted > 0) return;
    throw new Refusal(
      'RATE_LIMITED',
      `The company has used today's ${this.#limit} free calls to the operator's model. ` +
        'They return at 00:00 UTC. A model of your own has no quota.',
      { retryAfterSeconds: DAY_SECONDS - (Math.floor(Date.now() / 1000) % DAY_SECONDS) },
    );
  }
}

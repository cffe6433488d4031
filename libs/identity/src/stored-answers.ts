import { randomUUID } from 'node:crypto';
import { canonicalJson } from '@rulehold/contracts/json';
import { Refusal } from '@rulehold/contracts/refusal';
import type { Database, StoredAnswer, Transaction } from '@rulehold/db';
import type { Sealer } from '@rulehold/sealing';
import { log } from '@rulehold/telemetry';

/** A third of the time for which a claim stands. */
const RENEW_MS = 20_000;

export interface RepeatableRequest {
  /** The company, or for a caller who has none, the caller's own id. */
  companyId: string;
  key: string;
  path: string;
  body: unknown;
}

/** Makes a request that carries an idempotency key happen once. Answers are sealed: some hold a new API key. */
export class StoredAnswers {
  readonly #database: Database;
  readonly #sealer: Sealer;

  constructor(database: Database, sealer: Sealer) {
    this.#database = database;
    this.#sealer = sealer;
  }

  async once(request: RepeatableRequest, work: () => Promise<unknown>): Promise<unknown> {
    const { companyId, key } = request;
    const context = ['stored-answer', companyId, key];
    const text = canonicalJson([request.path, request.body]);
    const claim = randomUUID();
    const row = await this.#claim(request, claim, this.#sealer.fingerprint(text, context));
    if (row.claim !== claim) return this.#repeat(row, text, context);

    // Work may outlast the claim, and a repeat would then do it a second time.
    const renewal = setInterval(() => void this.#renew(request, claim), RENEW_MS);
    try {
      const answer = await work();
      await this.#store(request, claim, this.#sealer.seal(JSON.stringify(answer ?? null), context));
      return answer;
    } catch (error) {
      await this.#note(companyId, (tx) => tx.storedAnswer.deleteMany({ where: { key, claim } }));
      throw error;
    } finally {
      clearInterval(renewal);
    }
  }

  async forgetExpired(): Promise<void> {
    await this.#database.query('SELECT forget_stored_answers()');
  }

  /** The row that holds the key now. An expired one is taken over. */
  #claim({ companyId, key }: RepeatableRequest, claim: string, fingerprint: string): Promise<StoredAnswer> {
    return this.#database.inCompany(companyId, async (tx) => {
      await tx.$executeRaw`
        INSERT INTO stored_answers (company_id, key, claim, fingerprint, expires_at)
        VALUES (${companyId}, ${key}, ${claim}, ${fingerprint}, now() + interval '60 seconds')
        ON CONFLICT (company_id, key) DO UPDATE
        SET claim = excluded.claim, fingerprint = excluded.fingerprint,
            expires_at = excluded.expires_at, sealed_answer = NULL
        WHERE stored_answers.expires_at < now()`;
      return tx.storedAnswer.findUniqueOrThrow({ where: { companyId_key: { companyId, key } } });
    });
  }

  #renew({ companyId, key }: RepeatableRequest, claim: string): Promise<void> {
    return this.#note(
      companyId,
      (tx) => tx.$executeRaw`
        UPDATE stored_answers SET expires_at = now() + interval '60 seconds'
        WHERE key = ${key} AND claim = ${claim} AND sealed_answer IS NULL`,
    );
  }

  #store({ companyId, key }: RepeatableRequest, claim: string, sealed: string): Promise<void> {
    return this.#note(
      companyId,
      (tx) => tx.$executeRaw`
        UPDATE stored_answers SET sealed_answer = ${sealed}, expires_at = now() + interval '24 hours'
        WHERE key = ${key} AND claim = ${claim}`,
    );
  }

  /** Never fails: a caller who got an error in place of the answer would send again what was already done. */
  async #note(companyId: string, write: (tx: Transaction) => Promise<unknown>): Promise<void> {
    await this.#database
      .inCompany(companyId, write)
      .catch((error: unknown) =>
        log.error({ err: error, company_id: companyId }, "An idempotency key's claim was not updated"),
      );
  }

  #repeat(row: StoredAnswer, text: string, context: string[]): unknown {
    if (!this.#sealer.matches(row.fingerprint, text, context)) {
      const detail =
        'This Idempotency-Key was used with another path or body. Use a new key for a new request.';
      throw new Refusal('IDEMPOTENCY_MISMATCH', detail);
    }
    const answer = row.sealedAnswer && this.#sealer.open(row.sealedAnswer, context);
    if (answer) return JSON.parse(answer);
    const detail = 'A request with this Idempotency-Key is still running. Send it again in a moment.';
    throw new Refusal('REQUEST_IN_PROGRESS', detail, { retryAfterSeconds: 1 });
  }
}

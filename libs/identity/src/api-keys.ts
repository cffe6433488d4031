import { randomBytes } from 'node:crypto';
import type { Scope } from '@rulehold/contracts/access';
import { notFound, Refusal } from '@rulehold/contracts/refusal';
import { type ApiKey, Batcher, type Database, lockName, newId, type Transaction } from '@rulehold/db';
import { sha256 } from '@rulehold/sealing';

const MAX_LIVE_KEYS = 200;
const SECRET_SHAPE = /^rh_[0-9a-f]{48}$/;

export interface NewKey {
  name: string;
  scopes: readonly Scope[];
  rateLimitPerMinute?: number | null;
}

/** A live key and what admitting a request needs to know of its company. */
export interface KeyHolder {
  keyId: string;
  keyName: string;
  scopes: Scope[];
  keyRateLimit: number | null;
  companyId: string;
  companyRateLimit: number;
  isSuspended: boolean;
}

export class ApiKeys {
  readonly #lookUps: Batcher<string, KeyHolder | null>;

  constructor(database: Database) {
    this.#lookUps = new Batcher(
      async (hashes) => {
        const rows = await database.query<{ hash: string; holder: KeyHolder }>(
          'SELECT * FROM find_keys($1)',
          [[...new Set(hashes)]],
        );
        const holders = new Map(rows.map(({ hash, holder }) => [hash, holder]));
        return hashes.map((hash) => holders.get(hash) ?? null);
      },
      { gathersInCrowds: true },
    );
  }

  /** Asks Postgres every time, so a revoked key stops working at once in every process. */
  async find(secret: string): Promise<KeyHolder | null> {
    return SECRET_SHAPE.test(secret) ? this.#lookUps.add(sha256(secret)) : null;
  }

  /** Only the secret's hash is stored. */
  async create(tx: Transaction, companyId: string, key: NewKey): Promise<{ key: ApiKey; secret: string }> {
    await lockName(tx, `keys ${companyId}`);
    if ((await tx.apiKey.count({ where: { revokedAt: null } })) >= MAX_LIVE_KEYS) {
      throw new Refusal('CONFLICT', `A company may have ${MAX_LIVE_KEYS} live keys. Revoke one first.`);
    }
    const secret = `rh_${randomBytes(24).toString('hex')}`;
    const data = {
      id: newId('key'),
      companyId,
      name: key.name,
      scopes: [...key.scopes],
      rateLimitPerMinute: key.rateLimitPerMinute ?? null,
      hash: sha256(secret),
      hint: `rh_…${secret.slice(-4)}`,
    };
    return { key: await tx.apiKey.create({ data }), secret };
  }

  async revoke(tx: Transaction, id: string): Promise<ApiKey> {
    await tx.apiKey.updateMany({ where: { id, revokedAt: null }, data: { revokedAt: new Date() } });
    const key = await tx.apiKey.findUnique({ where: { id } });
    if (!key) throw notFound('key', id);
    return key;
  }
}

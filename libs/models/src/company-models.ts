import type { CompanyCaller } from '@rulehold/contracts/access';
import { Accepts, Provider, type ModelSettings } from '@rulehold/contracts/models';
import { Refusal } from '@rulehold/contracts/refusal';
import type { CompanyModel as Row, Database } from '@rulehold/db';
import type { AuditLog } from '@rulehold/identity';
import type { Outbound } from '@rulehold/outbound';
import type { Sealer } from '@rulehold/sealing';
import { connectionFrom, type Connection } from './connection.ts';

type Changer = Pick<CompanyCaller, 'companyId' | 'actor'>;

export interface SavedConnection extends Omit<Connection, 'apiKey'> {
  sealedKey: string | null;
  updatedAt: Date;
}

/** Each company's own connection to a model. */
export class CompanyModels {
  readonly #database: Database;
  readonly #sealer: Sealer;
  readonly #outbound: Outbound;
  readonly #audit: AuditLog;

  constructor(database: Database, sealer: Sealer, outbound: Outbound, audit: AuditLog) {
    this.#database = database;
    this.#sealer = sealer;
    this.#outbound = outbound;
    this.#audit = audit;
  }

  async find(companyId: string): Promise<SavedConnection | undefined> {
    const row = await this.#database.inCompany(companyId, async (tx) =>
      tx.companyModel.findUnique({ where: { companyId } }),
    );
    return row ? fromRow(row) : undefined;
  }

  open(companyId: string, saved: SavedConnection): Connection {
    const { sealedKey, updatedAt: _updatedAt, ...connection } = saved;
    const apiKey =
      sealedKey === null ? undefined : this.#sealer.open(sealedKey, modelKeyContext(companyId, saved));
    if (apiKey !== null) return { ...connection, apiKey };
    throw new Refusal(
      'ENGINE_FAILED',
      "The saved key of the company's model no longer opens. Save it again.",
      {
        retryable: false,
      },
    );
  }

  async save({ companyId, actor }: Changer, settings: ModelSettings): Promise<void> {
    const { apiKey, ...connection } = connectionFrom(settings);
    const objection = this.#outbound.objectionTo(connection.baseUrl);
    if (objection) throw new Refusal('INVALID_REQUEST', `base_url: ${objection}`);

    await this.#database.inCompany(companyId, async (tx) => {
      const before = await tx.companyModel.findUnique({ where: { companyId } });
      // Were a key to follow a new address, whoever may change the address could read the key.
      const keepsKey = settings.api_key === undefined && before?.baseUrl === connection.baseUrl;
      const newKey = apiKey ? this.#sealer.seal(apiKey, modelKeyContext(companyId, connection)) : null;
      const data = { ...connection, sealedKey: keepsKey ? before.sealedKey : newKey, updatedAt: new Date() };
      await tx.companyModel.upsert({ where: { companyId }, create: { companyId, ...data }, update: data });
      const details = {
        provider: connection.provider,
        model: connection.model,
        base_url: connection.baseUrl,
      };
      await this.#audit.record(tx, { companyId, actor, action: 'model.connected', details });
    });
  }

  async remove({ companyId, actor }: Changer): Promise<void> {
    await this.#database.inCompany(companyId, async (tx) => {
      const { count } = await tx.companyModel.deleteMany({ where: { companyId } });
      if (count > 0) await this.#audit.record(tx, { companyId, actor, action: 'model.removed' });
    });
  }

  /** Does nothing if the connection has been saved anew since. */
  async remember(companyId: string, { updatedAt }: SavedConnection, accepts: Accepts): Promise<void> {
    await this.#database.inCompany(companyId, async (tx) =>
      tx.companyModel.updateMany({ where: { companyId, updatedAt }, data: { accepts } }),
    );
  }
}

function fromRow({
  provider,
  model,
  baseUrl,
  contextTokens,
  accepts,
  sealedKey,
  updatedAt,
}: Row): SavedConnection {
  return {
    provider: Provider.parse(provider),
    model,
    baseUrl,
    contextTokens,
    accepts: Accepts.parse(accepts),
    sealedKey,
    updatedAt,
  };
}

export function modelKeyContext(companyId: string, { baseUrl }: Pick<Connection, 'baseUrl'>): string[] {
  return ['model-key', companyId, baseUrl];
}

import type { CompanyModel } from '@rulehold/contracts/models';
import { Refusal } from '@rulehold/contracts/refusal';
import type { Outbound } from '@rulehold/outbound';
import type { Settings } from '@rulehold/settings';
import type { CompanyModels } from './company-models.ts';
import type { Connection } from './connection.ts';
import type { FreeCalls } from './free-calls.ts';
import { Model } from './model.ts';
import { operatorConnection } from './operator-connection.ts';

export interface ModelUse {
  /** No credit pays for the work, so calls to the operator's model count against the daily quota. */
  unbilled?: boolean | undefined;
}

/** Chooses the model that judges for a company: its own, or else the operator's. */
export class Models {
  readonly #own: CompanyModels;
  readonly #freeCalls: FreeCalls;
  readonly #outbound: Outbound;
  readonly #isLocal: boolean;
  #operators: Connection | undefined;

  constructor(settings: Settings, own: CompanyModels, freeCalls: FreeCalls, outbound: Outbound) {
    this.#own = own;
    this.#freeCalls = freeCalls;
    this.#outbound = outbound;
    this.#isLocal = settings.isLocal;
    this.#operators = operatorConnection(settings);
  }

  /** The company's own connection, never the operator's. */
  async connectionOf(companyId: string): Promise<Connection | undefined> {
    const saved = await this.#own.find(companyId);
    return saved && this.#own.open(companyId, saved);
  }

  async forCompany(companyId: string, use: ModelUse = {}): Promise<Model> {
    const saved = await this.#own.find(companyId);
    if (!saved) return this.#operatorsModel(companyId, use);
    return new Model({
      connection: this.#own.open(companyId, saved),
      owner: 'company',
      fetch: this.#outbound.fetch,
      remember: async (accepts) => this.#own.remember(companyId, saved, accepts),
    });
  }

  async describe(companyId: string): Promise<CompanyModel> {
    const saved = await this.#own.find(companyId);
    const used = saved ?? this.#operators;
    const fallback = this.#operators ? 'operator' : 'none';
    return {
      source: saved ? 'company' : fallback,
      provider: used?.provider ?? null,
      model: used?.model ?? null,
      base_url: saved?.baseUrl ?? null,
      has_api_key: Boolean(saved?.sealedKey),
      context_tokens: used?.contextTokens ?? null,
      accepts: used?.accepts ?? null,
      updated_at: saved?.updatedAt.toISOString() ?? null,
      free_calls: await this.#freeCalls.today(companyId),
    };
  }

  #operatorsModel(companyId: string, { unbilled }: ModelUse): Model {
    const connection = this.#operators;
    if (!connection) {
      const orLocal = this.#isLocal ? '. Or start with `npm start -- --local-judge`' : '';
      throw new Refusal(
        'JUDGE_NOT_CONFIGURED',
        `A rule in plain sentences needs a model, and none is set up. Connect one in the settings, or with PUT /v1/company/model${orLocal}.`,
      );
    }
    return new Model({
      connection,
      owner: 'operator',
      // The operator's address is not a user's, and is often a private one.
      fetch,
      remember: (accepts) => {
        this.#operators = { ...connection, accepts };
      },
      admit: unbilled ? async (ask, signal) => this.#freeCalls.admit(companyId, ask, signal) : undefined,
    });
  }
}

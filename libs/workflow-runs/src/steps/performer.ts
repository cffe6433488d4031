import { Refusal } from '@rulehold/contracts/refusal';
import type { Model, Models } from '@rulehold/models';
import type { Lab } from '@rulehold/runs';
import type { Performance, RuleReader, StepWork, Version } from '@rulehold/workflows';
import type { RuleReaders } from '../rule-readers.ts';
import { performAsk } from './perform-ask.ts';
import { performModel } from './perform-model.ts';
import { performScript } from './perform-script.ts';

export interface Means {
  perform: (work: StepWork) => Promise<Performance>;
  readRule: RuleReader;
}

/** Executes steps, for runs and for tests alike. */
export class Performer {
  readonly #models: Models;
  readonly #rules: RuleReaders;

  constructor(models: Models, rules: RuleReaders) {
    this.#models = models;
    this.#rules = rules;
  }

  /** Refuses, before anything is charged, a run that would stop for want of a model. */
  async demandModels(companyId: string, needs: { toAnswer: boolean; toJudge: boolean }): Promise<void> {
    if (needs.toAnswer) await this.#ownModel(companyId);
    else if (needs.toJudge) await this.#models.forCompany(companyId);
  }

  meansFor(lab: Lab, { snapshotId }: Version): Means {
    const readRule = this.#rules.forRun(lab);
    const ownModel = (): Promise<Model> => this.#ownModel(lab.companyId);
    const perform = (work: StepWork): Promise<Performance> => {
      if (work.step.kind === 'ask') return performAsk(lab, work);
      if (work.step.kind === 'script') return performScript(lab, snapshotId, work, readRule);
      return performModel(work, { lab, snapshotId, ownModel, readRule });
    };
    return { perform, readRule };
  }

  /** The operator's model serves only the judge. */
  async #ownModel(companyId: string): Promise<Model> {
    if (await this.#models.connectionOf(companyId)) return this.#models.forCompany(companyId);
    throw new Refusal(
      'JUDGE_NOT_CONFIGURED',
      "A model step needs the company's own model. Connect one in the settings, or with PUT /v1/company/model.",
    );
  }
}

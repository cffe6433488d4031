import { isActionRule, isCallRule } from '@rulehold/contracts/action-rules';
import type { Expectation, RuleExpectation, TrialRuleDefinition } from '@rulehold/contracts/expectations';
import { Refusal } from '@rulehold/contracts/refusal';
import type { Engine } from '@rulehold/engine';
import { type Criterion, digest, mistakeAt, type PlacedExpectation } from '@rulehold/evals';
import { checkRule, type Plans, type Rules, type RuleSets } from '@rulehold/rulebook';

export interface Rulebook {
  rules: Rules;
  sets: RuleSets;
  plans: Plans;
  engine: Engine;
}

interface Named {
  name?: string;
  definition: TrialRuleDefinition;
}

export function isReference(expectation: Expectation): expectation is RuleExpectation {
  return 'rule_set' in expectation || ('rule' in expectation && typeof expectation.rule === 'string');
}

/** A data set makes one of these for each row, too many to take to the engine one by one. */
function isOnlyPhrases(definition: TrialRuleDefinition): boolean {
  return 'phrases' in definition && definition.when === undefined;
}

/** Whether a model has a say in the verdict. */
export function asksModel(criterion: Criterion): boolean {
  if (!('definition' in criterion)) return false;
  const { definition } = criterion;
  return (definition.family === 'argument_text' ? definition.rule : definition).family === 'judged';
}

/** Turns one company's expectations into criteria, looking up or checking each distinct one once. */
export class Criteria {
  readonly #rulebook: Rulebook;
  readonly #companyId: string;
  readonly #known = new Map<string, Promise<Criterion[]>>();

  constructor(rulebook: Rulebook, companyId: string) {
    this.#rulebook = rulebook;
    this.#companyId = companyId;
  }

  /** Throws a `FileMistake` at the expectation's place. */
  async of({ expectation, place }: PlacedExpectation): Promise<Criterion[]> {
    try {
      return await this.#cached(expectation);
    } catch (error) {
      throw error instanceof Refusal && !error.retryable ? mistakeAt(place, error.message) : error;
    }
  }

  /** A slot's digest of its rules, once the stored ones that its TypeScript eval named are counted in. */
  async digestWith(rules: string, references: readonly RuleExpectation[]): Promise<string> {
    if (references.length === 0) return rules;
    const found = await Promise.allSettled(references.map((reference) => this.#cached(reference)));
    return digest([rules, found.map((one) => (one.status === 'fulfilled' ? one.value : null))]);
  }

  #cached(expectation: Expectation): Promise<Criterion[]> {
    const key = JSON.stringify(expectation);
    const criteria = this.#known.get(key) ?? this.#resolve(expectation);
    this.#known.set(key, criteria);
    return criteria;
  }

  async #resolve(expectation: Expectation): Promise<Criterion[]> {
    if (!('rule' in expectation || 'rule_set' in expectation)) return [expectation];
    const { turn, if_reached } = expectation;
    const named =
      'rule' in expectation ? await this.#rule(expectation.rule) : await this.#set(expectation.rule_set);
    return named.map((rule) => ({ ...rule, turn, if_reached }));
  }

  async #rule(rule: string | TrialRuleDefinition): Promise<Named[]> {
    if (typeof rule !== 'string') {
      if (!isOnlyPhrases(rule)) await checkRule(this.#rulebook.engine, this.#companyId, rule);
      return [{ definition: rule }];
    }
    const { name, version, definition } = await this.#rulebook.rules.resolve(this.#companyId, rule);
    if (!isActionRule(definition) || isCallRule(definition))
      return [{ name: `${name}, version ${version}`, definition }];
    throw new Refusal(
      'CANNOT_RUN',
      `"${rule}" is a ${definition.family} rule, which only a check can judge.`,
    );
  }

  async #set(reference: string): Promise<Named[]> {
    const set = await this.#rulebook.sets.resolve(this.#companyId, reference);
    const plan = await this.#rulebook.plans.of(this.#companyId, set.version_id);
    const deciding = plan.rules.filter(({ isShadow }) => !isShadow);
    return deciding.map(({ name, version, definition }) => ({
      name: `${name}, version ${version}`,
      definition,
    }));
  }
}

import { OutputRuleDefinition } from '@rulehold/contracts/output-rules';
import { Refusal } from '@rulehold/contracts/refusal';
import type { RuleOrReference } from '@rulehold/contracts/workflows';
import type { Engine } from '@rulehold/engine';
import { type Judge, verdictsOf } from '@rulehold/judge';
import type { Rules } from '@rulehold/rulebook';
import type { Lab } from '@rulehold/runs';
import { digestOf, type NamedRule, type RuleReader } from '@rulehold/workflows';
import { onceOrRefusal } from './once-or-refusal.ts';

const EXACT_TIMEOUT_MS = 30_000;
const JUDGE_TIMEOUT_MS = 300_000;

/** Takes checks and expectations to the rulebook, the engine and the judge. */
export class RuleReaders {
  readonly #rules: Rules;
  readonly #engine: Engine;
  readonly #judge: Judge;

  constructor(rules: Rules, engine: Engine, judge: Judge) {
    this.#rules = rules;
    this.#engine = engine;
    this.#judge = judge;
  }

  /** Looks a reference up, or checks a definition. */
  async resolve(companyId: string, rule: RuleOrReference): Promise<NamedRule> {
    if (typeof rule !== 'string') {
      await this.#engine.check({ companyId, definition: rule });
      return { name: rule.family === 'judged' ? rule.sentence : rule.family, definition: rule };
    }
    const stored = await this.#rules.resolve(companyId, rule);
    const definition = OutputRuleDefinition.safeParse(stored.definition).data;
    if (definition) return { name: `${stored.name} (version ${stored.version})`, definition };
    throw new Refusal('INVALID_REQUEST', `"${rule}" is an action rule. Name a rule that reads text.`);
  }

  forCompany(companyId: string, deadline?: AbortSignal): RuleReader {
    return async (definition, subject) => {
      const signal = deadline ?? AbortSignal.timeout(JUDGE_TIMEOUT_MS);
      const call = { companyId, subject, signal, timeoutMs: EXACT_TIMEOUT_MS, unbilled: true };
      const [verdict] = await verdictsOf({ engine: this.#engine, judge: this.#judge }, [definition], call);
      if (!verdict) throw new Error('A rule got no verdict.');
      return verdict.passages;
    };
  }

  /** Each judgment is stored with the run, so that taking the run up again cannot change it. */
  forRun(lab: Lab): RuleReader {
    const read = this.forCompany(lab.companyId);
    return (definition, reading) =>
      onceOrRefusal(lab, `rule:${digestOf({ definition, reading })}`, () => read(definition, reading));
  }
}

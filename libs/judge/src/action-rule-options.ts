import type { RuleOptions } from '@rulehold/action-rules';
import type { Engine } from '@rulehold/engine';
import type { Judge } from './judge.ts';
import { verdictsOf } from './verdicts-of.ts';

/** Has the scripts and text rules inside action rules run off the main thread, and judged ones by a model. */
export function actionRuleOptions(
  engine: Engine,
  judge: Judge,
  limits: { companyId: string; timeoutMs: number },
): RuleOptions {
  return {
    runScript: (source, given) => engine.runScript({ ...limits, source, given }),
    async judgeText(definition, subject) {
      const call = { ...limits, subject, signal: AbortSignal.timeout(limits.timeoutMs), unbilled: true };
      const [verdict] = await verdictsOf({ engine, judge }, [definition], call);
      if (!verdict) throw new Error('it gave no verdict');
      return verdict;
    },
  };
}

export { asData } from './as-data.ts';
export { FindingsCache } from './findings-cache.ts';
export { Judge } from './judge.ts';
export { citableSpans } from './prompt.ts';
export { readFindings } from './read-findings.ts';
export { testModel } from './test-model.ts';
export { actionRuleOptions } from './action-rule-options.ts';
export { type Judges, verdictsOf } from './verdicts-of.ts';

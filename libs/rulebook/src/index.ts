export { checkRule } from './check-rule.ts';
export { type Plan, type PlannedRule, Plans } from './plans.ts';
export { type ParsedReference, parseReference, referenceArchived, referenceNotFound } from './reference.ts';
export { RuleSets } from './rule-sets.ts';
export { Rules } from './rules.ts';
export { entryIdOf, versionsRunning } from './versions-running.ts';

export { checkRule } from './check-rule.ts';
export { type Plan, type PlannedRule, Plans } from './plans.ts';
export {
  type EntryKind,
  type ParsedReference,
  parseReference,
  referenceArchived,
  referenceNotFound,
} from './reference.ts';
export { RuleSets } from './rule-sets.ts';
export { Rules } from './rules.ts';
export type { Author } from './save-version.ts';
export { entryIdOf, versionsRunning } from './versions-running.ts';

import type { Page, PageQuery } from '@rulehold/contracts/paging';
import {
  NewRule,
  NewRuleSet,
  type Rule,
  ruleRoutes,
  type RuleSet,
  ruleSetRoutes,
  type SetMember,
  type VersionedEntry,
} from '@rulehold/contracts/rulebook';
import { z } from 'zod';
import { allPages } from '../client/all-pages.ts';
import type { ApiClient } from '../client/api-client.ts';

const PulledVersion = z.int().min(1).optional();

const RuleFile = NewRule.omit({ slug: true, note: true }).extend({ pulled_version: PulledVersion });
const SetFile = NewRuleSet.omit({ slug: true, note: true }).extend({ pulled_version: PulledVersion });

/** What a file and a version are compared by. */
export type Content =
  | Omit<z.output<typeof RuleFile>, 'pulled_version'>
  | Omit<z.output<typeof SetFile>, 'pulled_version'>;

export interface Saved extends VersionedEntry {
  content: Content;
}

/** Rules and sets differ only in their files' form and their routes. */
export interface Shelf {
  folder: 'rules' | 'sets';
  file: typeof RuleFile | typeof SetFile;
  routes: {
    list: typeof ruleRoutes.listRules | typeof ruleSetRoutes.listRuleSets;
    read: typeof ruleRoutes.getRule | typeof ruleSetRoutes.getRuleSet;
    versions: typeof ruleRoutes.listRuleVersions | typeof ruleSetRoutes.listRuleSetVersions;
    label: typeof ruleRoutes.setRuleLabel | typeof ruleSetRoutes.setRuleSetLabel;
  };
}

/** Rules go first, as sets name them. */
export const SHELVES: readonly Shelf[] = [
  {
    folder: 'rules',
    file: RuleFile,
    routes: {
      list: ruleRoutes.listRules,
      read: ruleRoutes.getRule,
      versions: ruleRoutes.listRuleVersions,
      label: ruleRoutes.setRuleLabel,
    },
  },
  {
    folder: 'sets',
    file: SetFile,
    routes: {
      list: ruleSetRoutes.listRuleSets,
      read: ruleSetRoutes.getRuleSet,
      versions: ruleSetRoutes.listRuleSetVersions,
      label: ruleSetRoutes.setRuleSetLabel,
    },
  },
];

function contentOf(entry: Rule | RuleSet): Content {
  const { name, max_attempts } = entry;
  if ('definition' in entry) return { name, max_attempts, definition: entry.definition };
  const references = (members: SetMember[]): string[] => members.map(({ reference }) => reference);
  return {
    name,
    max_attempts,
    rules: references(entry.rules),
    shadow_rules: references(entry.shadow_rules),
    skip_judged_after_failure: entry.skip_judged_after_failure,
  };
}

export function withContent(entry: Rule | RuleSet): Saved {
  return { ...entry, content: contentOf(entry) };
}

async function allSaved(read: (query: PageQuery) => Promise<Page<Rule | RuleSet>>): Promise<Saved[]> {
  return (await allPages(read)).map(withContent);
}

export function listSaved(api: ApiClient, shelf: Shelf, archived: 'true' | 'false'): Promise<Saved[]> {
  return allSaved((query) => api.call(shelf.routes.list, { query: { ...query, archived } }));
}

/** Newest first. */
export function historyOf(api: ApiClient, shelf: Shelf, { id }: Saved): Promise<Saved[]> {
  return allSaved((query) => api.call(shelf.routes.versions, { params: { id }, query }));
}

'use client';

import { ruleSetRoutes, type RuleSet } from '@rulehold/contracts/rulebook';
import { Plus, Sparkles } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { callApi } from '@/api';
import { EntryList } from '@/features/rulebook/entry-list';
import { EntryPage } from '@/features/rulebook/entry-page';
import { History } from '@/features/rulebook/history';
import { RULE_SET } from '@/features/rulebook/kinds';
import { ButtonLink, Page, plural, Tabs } from '@/ui';
import { RuleSetEditor } from './rule-set-editor';
import { ShadowReport } from './shadow-report';
import { TryCritique } from './try-critique';

export function RuleSetsPage(): ReactNode {
  return (
    <Page
      title="Rule sets"
      description="Rules that are judged together, in one critique."
      actions={
        <>
          <ButtonLink href="/rules/propose">
            <Sparkles /> From a policy
          </ButtonLink>
          <ButtonLink href="/rule-sets/new" variant="primary">
            <Plus /> New rule set
          </ButtonLink>
        </>
      }
    >
      <EntryList<RuleSet>
        kind={RULE_SET}
        column={{ header: 'Rules', cell: ({ rules }) => plural(rules.length, 'rule') }}
      />
    </Page>
  );
}

export function NewRuleSetPage(): ReactNode {
  return (
    <Page title="New rule set" back={RULE_SET.list}>
      <RuleSetEditor />
    </Page>
  );
}

/** Members are pinned to the versions they had then. Following the latest would not bring the old set back. */
function restoreOver(latest: RuleSet, old: RuleSet): Promise<RuleSet> {
  const pinned = (members: RuleSet['rules']): string[] =>
    members.map(({ id, version }) => `${id}@${version}`);
  const { name, max_attempts, skip_judged_after_failure } = old;
  const content = {
    name,
    max_attempts,
    skip_judged_after_failure,
    rules: pinned(old.rules),
    shadow_rules: pinned(old.shadow_rules),
  };
  const body = { ...content, note: `Restored version ${old.version}`, base_version: latest.version };
  return callApi(ruleSetRoutes.createRuleSetVersion, { params: { id: latest.id }, body });
}

function RuleSetTabs({ set }: { set: RuleSet }): ReactNode {
  const [resets, setResets] = useState(0);
  const reset = (): void => setResets(resets + 1);
  return (
    <Tabs
      label="Rule set"
      tabs={[
        {
          id: 'edit',
          label: 'Edit',
          keepMounted: true,
          content: <RuleSetEditor key={resets} set={set} onDiscard={reset} />,
        },
        { id: 'try', label: 'Try it', keepMounted: true, content: <TryCritique setId={set.id} /> },
        { id: 'shadow', label: 'Shadow', content: <ShadowReport setId={set.id} /> },
        {
          id: 'history',
          label: 'History',
          content: (
            <History
              kind={RULE_SET}
              latest={set}
              restore={(old) => restoreOver(set, old)}
              onRestored={reset}
            />
          ),
        },
      ]}
    />
  );
}

export function RuleSetPage(): ReactNode {
  return <EntryPage<RuleSet> kind={RULE_SET}>{(set) => <RuleSetTabs key={set.id} set={set} />}</EntryPage>;
}

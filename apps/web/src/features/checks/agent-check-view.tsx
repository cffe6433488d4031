import { AgentCheckResult } from '@rulehold/contracts/agent-checks';
import type { Run } from '@rulehold/contracts/runs';
import type { ReactNode } from 'react';
import { ProblemList } from '@/features/problems/problem-list';
import { Disclosure, JsonBlock, Points, ResultBadge, Section, Table } from '@/ui';
import { FaultMap } from './fault-map';

export function AgentCheckView({ run }: { run: Run }): ReactNode {
  const {
    problems,
    map,
    rules,
    plans,
    not_modelled: gaps,
  } = AgentCheckResult.parse({ problems: [], map: [], mode: 'agent', ...run });
  return (
    <>
      <ProblemList problems={problems} />
      <FaultMap map={map} run={run} />
      {rules.length > 0 && (
        <Section title="Rules that you rely on">
          <Table
            label="Rules that you rely on"
            rows={rules}
            columns={[
              { header: 'Rule', cell: ({ id }) => id },
              { header: 'Result', cell: ({ result }) => <ResultBadge result={result} /> },
              { header: 'Seen', ownLine: true, cell: ({ seen }) => seen },
            ]}
          />
        </Section>
      )}
      {gaps.length > 0 && (
        <Section title="Not modelled">
          <Points points={gaps} />
        </Section>
      )}
      {plans.length > 0 && (
        <Disclosure summary="The plans that worked">
          <p className="text-muted">
            To edit them, save them as files with <code>rulehold plans --run {run.id}</code>.
          </p>
          <JsonBlock label="Plans" value={plans} />
        </Disclosure>
      )}
    </>
  );
}

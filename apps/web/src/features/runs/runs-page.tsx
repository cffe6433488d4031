'use client';

import { RunState } from '@rulehold/contracts/runs';
import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { ButtonLink, EmptyState, inWords, Page, SelectFilter, useUrlFilters } from '@/ui';
import { RunsTable } from './runs-table';

const KINDS = {
  check: 'Check',
  replay: 'Replay',
  verify: 'Verification',
  regression: 'Kept checks',
  workflow: 'Workflow',
  test: 'Cases',
  experiment: 'Experiment',
};
const STATES = Object.fromEntries(
  RunState.options.map((state) => [state, state === 'failed' ? 'Broke off' : inWords(state)]),
);

export function RunsPage(): ReactNode {
  const filters = useUrlFilters(['state', 'kind']);
  const { kind, state } = filters.values;
  const empty =
    kind || state ? (
      <EmptyState title="No run matches">Clear a filter to see more.</EmptyState>
    ) : (
      <EmptyState
        icon={Play}
        title="No runs yet"
        action={<ButtonLink href="/projects">Go to projects</ButtonLink>}
      >
        Start a check from a project’s page, or with <code>rulehold check</code>.
      </EmptyState>
    );
  return (
    <Page
      title="Runs"
      description="Checks, workflows and experiments. Each goes on when its command or page is closed."
      actions={
        <>
          <SelectFilter filters={filters} name="kind" label="Kind" options={KINDS} />
          <SelectFilter filters={filters} name="state" label="State" options={STATES} />
        </>
      }
    >
      <RunsTable filter={{ kind, state: RunState.safeParse(state).data }} empty={empty} />
    </Page>
  );
}

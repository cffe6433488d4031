'use client';

import { workflowRoutes } from '@rulehold/contracts/workflows';
import { Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePaged } from '@/api';
import { ButtonLink, EmptyState, Page, PagedTable, Time } from '@/ui';

export function WorkflowsPage(): ReactNode {
  const list = usePaged(workflowRoutes.listWorkflows, {});
  return (
    <Page
      title="Workflows"
      description="Jobs of several steps, whose corrections are kept as cases."
      actions={<ButtonLink href="/runs?kind=workflow">See their runs</ButtonLink>}
    >
      <PagedTable
        label="Workflows"
        list={list}
        rowHref={({ name }) => `/workflows/${name}`}
        columns={[
          { header: 'Workflow', cell: ({ name }) => name },
          {
            header: 'Published',
            cell: ({ published }) => (published ? `Version ${published.number}` : 'Not yet'),
          },
          { header: 'Versions', align: 'right', wideOnly: true, cell: (workflow) => workflow.version_count },
          { header: 'Cases', align: 'right', cell: (workflow) => workflow.case_count },
          {
            header: 'First run',
            align: 'right',
            wideOnly: true,
            cell: (workflow) => <Time value={workflow.created_at} />,
          },
        ]}
        empty={
          <EmptyState
            icon={Workflow}
            title="No workflows yet"
            action={<ButtonLink href="/docs/workflows">Read how</ButtonLink>}
          >
            A workflow appears here when it first runs: <code>rulehold run workflow.yaml</code>
          </EmptyState>
        }
      />
    </Page>
  );
}

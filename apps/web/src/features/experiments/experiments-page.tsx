'use client';

import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { ButtonLink, EmptyState, Page } from '@/ui';
import { RunsTable } from '../runs/runs-table';

export function ExperimentsPage(): ReactNode {
  return (
    <Page
      title="Experiments"
      description="Evals run against an agent. Open a run to compare it with another."
    >
      <RunsTable
        filter={{ kind: 'experiment' }}
        empty={
          <EmptyState
            icon={FlaskConical}
            title="No experiments yet"
            action={<ButtonLink href="/docs/experiments">Read how</ButtonLink>}
          >
            An experiment appears here when it first runs: <code>rulehold exp NAME</code>
          </EmptyState>
        }
      />
    </Page>
  );
}

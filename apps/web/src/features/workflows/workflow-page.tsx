'use client';

import { type Workflow, workflowRoutes } from '@rulehold/contracts/workflows';
import { useParams, useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { useQuery } from '@/api';
import { useCompany } from '@/shell/session';
import { Button, FormDialog, Loaded, Page, Tabs } from '@/ui';
import { Cases } from './cases';
import { Versions } from './versions';

function standingOf({ name, published }: Workflow): ReactNode {
  if (!published)
    return (
      <>
        No version is published. <code>rulehold publish</code> does that, once every case passes.
      </>
    );
  return (
    <>
      Version {published.number} is published. Start it with{' '}
      <code className="wrap-anywhere">POST /v1/workflows/{name}/runs</code>.
    </>
  );
}

export function WorkflowPage(): ReactNode {
  const { name } = useParams<{ name: string }>();
  const router = useRouter();
  const { isAdmin } = useCompany();
  const query = useQuery(workflowRoutes.getWorkflow, { params: { name } });
  const remove = isAdmin && query.data && (
    <FormDialog
      trigger={<Button>Delete</Button>}
      title="Delete this workflow?"
      description="Its versions and stored cases go, and it can no longer be started. Its runs and your files stay."
      route={workflowRoutes.deleteWorkflow}
      request={() => ({ params: { name } })}
      onSuccess={() => router.push('/workflows')}
      submitLabel="Delete the workflow"
      danger
    />
  );
  return (
    <Page
      title={name}
      description={query.data && standingOf(query.data)}
      back={{ href: '/workflows', label: 'Workflows' }}
      actions={remove}
    >
      <Loaded query={query}>
        {() => (
          <Tabs
            label="Workflow"
            tabs={[
              { id: 'versions', label: 'Versions', content: <Versions name={name} /> },
              { id: 'cases', label: 'Cases', content: <Cases name={name} /> },
            ]}
          />
        )}
      </Loaded>
    </Page>
  );
}

'use client';

import { guardRoutes } from '@rulehold/contracts/guard-routes';
import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useQuery } from '@/api';
import { useCompany } from '@/shell/session';
import { Button, ButtonLink, EmptyState, Loaded, Notice, Page, Tabs } from '@/ui';
import { DecisionLog } from './decision-log';
import { RouteDialog } from './route-dialog';
import { RouteSection } from './route-section';

function Overview(): ReactNode {
  const routes = useQuery(guardRoutes.listGuardRoutes, { query: { limit: 100 } });
  return (
    <Loaded query={routes}>
      {({ data }) =>
        data.length === 0 ? (
          <EmptyState
            icon={ShieldCheck}
            title="No tool is behind Guard yet"
            action={<ButtonLink href="/docs/guard">Read how</ButtonLink>}
          >
            Write an action rule, then add a route in shadow mode to see what it would have stopped.
          </EmptyState>
        ) : (
          <div className="grid gap-8">
            {data.map((route) => (
              <RouteSection key={route.id} route={route} />
            ))}
          </div>
        )
      }
    </Loaded>
  );
}

function Unresolved(): ReactNode {
  const unknown = useQuery(guardRoutes.listDecisions, { query: { needs_resolving: 'true', limit: 1 } });
  if (!unknown.data?.data.length) return null;
  return (
    <Notice
      tone="warn"
      title="Some calls got no clear answer"
      action={<ButtonLink href="/guard?tab=decisions&needs_resolving=true">Resolve them</ButtonLink>}
    >
      They count as done until someone says otherwise.
    </Notice>
  );
}

export function GuardPage(): ReactNode {
  const { isAdmin } = useCompany();
  return (
    <Page
      title="Guard"
      description="Your rules on live calls, before anything is sent."
      actions={isAdmin && <RouteDialog trigger={<Button variant="primary">Add a route</Button>} />}
    >
      <Unresolved />
      <Tabs
        label="Guard"
        tabs={[
          { id: 'actions', label: 'Actions', content: <Overview /> },
          { id: 'decisions', label: 'Decisions', content: <DecisionLog /> },
        ]}
      />
    </Page>
  );
}

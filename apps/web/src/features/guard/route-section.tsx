import { LEVEL_WORDS, type GuardedAction, type GuardRoute } from '@rulehold/contracts/guard';
import { guardRoutes } from '@rulehold/contracts/guard-routes';
import type { ReactNode } from 'react';
import { useQuery } from '@/api';
import { useCompany } from '@/shell/session';
import {
  Button,
  CopyId,
  Facts,
  FormDialog,
  Loaded,
  Section,
  StatusBadge,
  Row,
  Table,
  TextLink,
  Time,
} from '@/ui';
import { CheckEvidence, TrafficEvidence } from './evidence';
import { GrantButtons } from './grant-buttons';
import { RouteDialog } from './route-dialog';

function Autonomy({ grant }: GuardedAction): ReactNode {
  if (!grant) return <span className="text-muted">Its rules alone</span>;
  const amount = grant.level === 'approval_over' && ` (${grant.field} over ${grant.above})`;
  return (
    <>
      <p className="font-medium">
        {LEVEL_WORDS[grant.level]}
        {amount}
      </p>
      <p className="text-muted">
        {grant.owner_email}, expires <Time value={grant.expires_at} />
      </p>
      {grant.lowered_because && <p className="text-warn">Lowered. {grant.lowered_because}</p>}
    </>
  );
}

function StopSwitch({ id, tool, stopped }: GuardRoute): ReactNode {
  const verb = stopped ? 'Resume' : 'Stop';
  return (
    <FormDialog
      trigger={<Button aria-label={`${verb} ${tool}`}>{verb}</Button>}
      title={`${verb} ${tool}?`}
      description={
        stopped
          ? 'Calls are judged and sent again.'
          : 'Every call is refused until an admin resumes the route.'
      }
      route={stopped ? guardRoutes.resumeGuardRoute : guardRoutes.stopGuardRoute}
      request={() => ({ params: { id } })}
      submitLabel={verb}
      danger={!stopped}
    />
  );
}

function ModeBadge({ mode, stopped }: GuardRoute): ReactNode {
  if (stopped) return <StatusBadge tone="bad">Stopped</StatusBadge>;
  return mode === 'enforce' ? (
    <StatusBadge tone="good">Enforcing</StatusBadge>
  ) : (
    <StatusBadge tone="neutral">Shadow</StatusBadge>
  );
}

function RuleLinks({ rules }: GuardRoute): ReactNode {
  if (rules.length === 0) return 'None';
  return (
    <Row className="gap-x-4 gap-y-1">
      {rules.map((reference) => (
        <TextLink key={reference} href={`/rules/${reference.split('@')[0]}`}>
          {reference}
        </TextLink>
      ))}
    </Row>
  );
}

function RouteButtons({ route }: { route: GuardRoute }): ReactNode {
  const { isAdmin } = useCompany();
  if (!isAdmin) return !route.stopped && <StopSwitch {...route} />;
  return (
    <>
      <RouteDialog route={route} trigger={<Button aria-label={`Change ${route.tool}`}>Change</Button>} />
      <StopSwitch {...route} />
      <FormDialog
        trigger={
          <Button variant="ghost" aria-label={`Delete ${route.tool}`}>
            Delete
          </Button>
        }
        title={`Delete ${route.tool}?`}
        description="Its address stops working, and its decisions and grants are deleted."
        route={guardRoutes.deleteGuardRoute}
        request={() => ({ params: { id: route.id } })}
        submitLabel="Delete"
        danger
      />
    </>
  );
}

export function RouteSection({ route }: { route: GuardRoute }): ReactNode {
  const { isAdmin } = useCompany();
  const actions = useQuery(guardRoutes.listGuardedActions, { params: { id: route.id } });
  return (
    <Section title={route.tool} actions={<RouteButtons route={route} />}>
      <Facts
        facts={{
          Mode: <ModeBadge {...route} />,
          'The agent calls': <CopyId id={route.proxy_url} />,
          'Calls go on to': route.upstream_url,
          Rules: <RuleLinks {...route} />,
        }}
      />
      <Loaded query={actions}>
        {({ data }) => (
          <Table
            label={`Actions of ${route.tool}`}
            rows={data.map((action) => ({ ...action, id: action.operation }))}
            columns={[
              { header: 'Action', cell: ({ operation }) => <span className="font-medium">{operation}</span> },
              { header: 'Autonomy', cell: (action) => <Autonomy {...action} /> },
              { header: 'Checks', wideOnly: true, cell: ({ evidence }) => <CheckEvidence {...evidence} /> },
              {
                header: 'Last 7 days',
                wideOnly: true,
                cell: ({ evidence }) => <TrafficEvidence {...evidence} />,
              },
              {
                header: 'Grant',
                hideHeader: true,
                align: 'right',
                cell: (action) => isAdmin && <GrantButtons {...action} />,
              },
            ]}
          />
        )}
      </Loaded>
    </Section>
  );
}

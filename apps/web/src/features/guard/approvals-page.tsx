'use client';

import type { Approval } from '@rulehold/contracts/guard';
import { guardRoutes } from '@rulehold/contracts/guard-routes';
import { Inbox } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMutation, usePaged, useQuery } from '@/api';
import {
  Button,
  EmptyState,
  Facts,
  JsonBlock,
  Loaded,
  Page,
  PagedTable,
  Refused,
  Row,
  Section,
  SelectFilter,
  SidePanel,
  StatusBadge,
  Time,
  useUrlFilters,
} from '@/ui';

const REFRESH_MS = 5000;
const STATES = {
  pending: ['warn', 'Waiting'],
  approved: ['good', 'Approved'],
  used: ['good', 'Approved and sent'],
  denied: ['bad', 'Denied'],
  expired: ['neutral', 'Expired'],
} as const;

function StateBadge({ state }: Approval): ReactNode {
  const [tone, words] = STATES[state];
  return <StatusBadge tone={tone}>{words}</StatusBadge>;
}

function HeldCall(approval: Approval): ReactNode {
  const answer = useMutation(guardRoutes.decideApproval);
  const say = (state: 'approved' | 'denied') => () =>
    answer.run({ params: { id: approval.id }, body: { state } });
  return (
    <div className="grid gap-5">
      <Facts
        facts={{
          State: <StateBadge {...approval} />,
          Tool: approval.tool,
          Call: <code>{`${approval.method} ${approval.path}`}</code>,
          Why: approval.reason,
          'Answered by': approval.decided_by,
          Expires: <Time value={approval.expires_at} />,
        }}
      />
      <Section title="Arguments">
        <JsonBlock label="Arguments" value={approval.arguments} />
      </Section>
      <Refused error={answer.error} />
      {approval.state === 'pending' && (
        <Row>
          <Button variant="primary" onClick={say('approved')}>
            Approve
          </Button>
          <Button onClick={say('denied')}>Deny</Button>
          <span className="text-muted">An approval lets this exact call through once.</span>
        </Row>
      )}
    </div>
  );
}

export function ApprovalsPage(): ReactNode {
  const url = useUrlFilters(['state', 'open']);
  const { state, open } = url.values;
  const list = usePaged(
    guardRoutes.listApprovals,
    { query: { state: state as 'pending' | undefined } },
    { refreshMs: REFRESH_MS },
  );
  const opened = useQuery(guardRoutes.getApproval, open ? { params: { id: open } } : null);
  return (
    <Page
      title="Approvals"
      description="Calls that Guard holds until a person answers."
      actions={<SelectFilter filters={url} name="state" label="State" options={{ pending: 'Waiting' }} />}
    >
      <PagedTable
        label="Approvals"
        list={list}
        rowHref={({ id }) => url.href({ open: id })}
        isSelected={({ id }) => id === open}
        columns={[
          {
            header: 'Call',
            noWrap: true,
            cell: ({ tool, operation, path }) => `${tool}: ${operation ?? path}`,
          },
          { header: 'State', cell: (approval) => <StateBadge {...approval} /> },
          { header: 'Why', ownLine: true, cell: ({ reason }) => reason },
          { header: 'When', wideOnly: true, cell: ({ created_at }) => <Time value={created_at} /> },
        ]}
        empty={
          <EmptyState icon={Inbox} title="Nothing waits for you">
            A call comes here when a rule or its autonomy level asks for approval.
          </EmptyState>
        }
      />
      {open && (
        <SidePanel title="Held call" onClose={() => url.set({ open: undefined })}>
          <Loaded query={opened}>{(approval) => <HeldCall {...approval} />}</Loaded>
        </SidePanel>
      )}
    </Page>
  );
}

import { GuardOutcome, type Decision } from '@rulehold/contracts/guard';
import { guardRoutes } from '@rulehold/contracts/guard-routes';
import { ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePaged, useQuery } from '@/api';
import {
  EmptyState,
  inWords,
  Loaded,
  PagedTable,
  Row,
  SelectFilter,
  SidePanel,
  Time,
  useUrlFilters,
} from '@/ui';
import { DecisionView, OUTCOME_WORDS, OutcomeBadge } from './decision-view';

const OUTCOMES = Object.fromEntries(
  GuardOutcome.options.map((outcome) => [outcome, inWords(OUTCOME_WORDS[outcome])]),
);
const REFRESH_MS = 5000;

export function DecisionLog(): ReactNode {
  const url = useUrlFilters(['outcome', 'needs_resolving', 'open']);
  const { outcome, needs_resolving: needsResolving, open } = url.values;
  const query = {
    outcome: outcome as GuardOutcome | undefined,
    needs_resolving: needsResolving as 'true' | undefined,
  };
  const list = usePaged(guardRoutes.listDecisions, { query }, { refreshMs: REFRESH_MS });
  const opened = useQuery(guardRoutes.getDecision, open ? { params: { id: open } } : null);
  return (
    <div className="grid gap-3">
      <Row>
        <SelectFilter filters={url} name="outcome" label="Outcome" options={OUTCOMES} />
        <SelectFilter filters={url} name="needs_resolving" label="Effect" options={{ true: 'Unknown' }} />
      </Row>
      <PagedTable
        label="Decisions"
        list={list}
        rowHref={({ id }) => url.href({ open: id })}
        isSelected={({ id }) => id === open}
        columns={[
          {
            header: 'Call',
            noWrap: true,
            cell: ({ tool, operation, method, path }) => `${tool}: ${operation ?? `${method} ${path}`}`,
          },
          { header: 'Outcome', cell: (decision: Decision) => <OutcomeBadge {...decision} /> },
          { header: 'Reason', ownLine: true, cell: ({ reason }) => reason },
          { header: 'When', wideOnly: true, cell: ({ created_at }) => <Time value={created_at} /> },
        ]}
        empty={
          <EmptyState icon={ScrollText} title="No decisions">
            Each call to a route&apos;s address appears here.
          </EmptyState>
        }
      />
      {open && (
        <SidePanel title="Decision" onClose={() => url.set({ open: undefined })}>
          <Loaded query={opened}>{(decision) => <DecisionView {...decision} />}</Loaded>
        </SidePanel>
      )}
    </div>
  );
}

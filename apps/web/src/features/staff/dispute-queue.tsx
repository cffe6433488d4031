import {
  disputeRoutes,
  type DisputeAnswer,
  type DisputeStatus,
  type StaffDispute,
} from '@rulehold/contracts/disputes';
import type { ReactNode } from 'react';
import { usePaged, useQuery } from '@/api';
import { DISPUTE_COLUMNS, DISPUTE_STATUSES, DisputeView } from '@/features/disputes/dispute-view';
import {
  EmptyState,
  Field,
  Loaded,
  PagedTable,
  RouteForm,
  Row,
  Section,
  Select,
  SelectFilter,
  SidePanel,
  Textarea,
  useUrlFilters,
} from '@/ui';

function Answer({ id }: { id: string }): ReactNode {
  return (
    <Section card title="Answer it">
      <RouteForm
        route={disputeRoutes.answerDispute}
        request={(form) => ({
          params: { id },
          body: { status: form.text('status') as DisputeAnswer['status'], answer: form.text('answer') },
        })}
        submitLabel="Send answer"
        done="Answer sent"
      >
        <Field label="Decision">
          <Select name="status" required>
            <option value="">Choose…</option>
            <option value="upheld">Uphold: return the credit</option>
            <option value="rejected">Reject: the result stands</option>
          </Select>
        </Field>
        <Field label="Answer" hint="It is mailed to the member who asked.">
          <Textarea name="answer" rows={3} required />
        </Field>
      </RouteForm>
    </Section>
  );
}

function DisputePanel({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const query = useQuery(disputeRoutes.lookUpDispute, { params: { id } });
  return (
    <SidePanel title="Dispute" onClose={onClose}>
      <Loaded query={query}>
        {(dispute) => (
          <>
            <DisputeView dispute={dispute} validationHref={`/staff?validation=${dispute.validation_id}`} />
            {dispute.status === 'open' && <Answer key={id} id={id} />}
          </>
        )}
      </Loaded>
    </SidePanel>
  );
}

export function DisputeQueue(): ReactNode {
  const url = useUrlFilters(['status', 'dispute']);
  const { status, dispute } = url.values;
  const list = usePaged(disputeRoutes.listStaffDisputes, {
    query: { status: status as DisputeStatus | undefined },
  });
  return (
    <>
      <Row>
        <SelectFilter filters={url} name="status" label="Status" options={DISPUTE_STATUSES} />
      </Row>
      <PagedTable<StaffDispute>
        label="Disputes"
        list={list}
        columns={[
          { header: 'Company', noWrap: true, cell: ({ company_name }) => company_name },
          ...DISPUTE_COLUMNS,
        ]}
        rowHref={({ id }) => url.href({ dispute: id })}
        isSelected={({ id }) => id === dispute}
        empty={<EmptyState title="No disputes">They appear here as companies send them.</EmptyState>}
      />
      {dispute && <DisputePanel id={dispute} onClose={() => url.set({ dispute: undefined })} />}
    </>
  );
}

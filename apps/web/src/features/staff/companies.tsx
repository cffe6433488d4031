import { billingRoutes } from '@rulehold/contracts/billing';
import { staffRoutes } from '@rulehold/contracts/staff';
import { staffDeskRoutes, type Customer } from '@rulehold/contracts/staff-desk';
import type { ReactNode } from 'react';
import { usePaged, useQuery } from '@/api';
import { LedgerTable } from '@/features/credits/ledger-table';
import { PurchasesTable } from '@/features/credits/purchases-table';
import { useSession } from '@/shell/session';
import {
  Button,
  CopyId,
  EmptyState,
  Facts,
  Field,
  formatNumber,
  FormDialog,
  Input,
  Loaded,
  PagedTable,
  Row,
  Section,
  SidePanel,
  StatusBadge,
  TextFilter,
  Time,
  useUrlFilters,
} from '@/ui';

function Standing({ suspended_at }: Customer): ReactNode {
  return suspended_at ? (
    <StatusBadge tone="bad">Suspended</StatusBadge>
  ) : (
    <StatusBadge tone="good">Active</StatusBadge>
  );
}

function OperatorActs({ id, name, suspended_at }: Customer): ReactNode {
  const suspended = suspended_at === null;
  const verb = suspended ? 'Suspend' : 'Restore';
  const reason = (
    <Field label="Reason" hint="The company can read it.">
      <Input name="reason" required />
    </Field>
  );
  return (
    <Row>
      <FormDialog
        trigger={<Button>Grant credits</Button>}
        title={`Grant credits to ${name}`}
        description="A negative amount deducts them."
        route={staffRoutes.adjustCredits}
        request={(form) => ({
          params: { id },
          body: { amount: form.number('amount') ?? 0, reason: form.text('reason') },
        })}
        submitLabel="Grant"
        done="Credits changed"
      >
        <Field label="Amount">
          <Input name="amount" type="number" required />
        </Field>
        {reason}
      </FormDialog>
      <FormDialog
        trigger={<Button variant={suspended ? 'danger' : 'secondary'}>{verb}</Button>}
        title={`${verb} ${name}?`}
        description="While a company is suspended, its keys and members are refused. Its data stays."
        route={staffDeskRoutes.setSuspension}
        request={(form) => ({ params: { id }, body: { suspended, reason: form.text('reason') } })}
        submitLabel={verb}
        danger={suspended}
      >
        {reason}
      </FormDialog>
    </Row>
  );
}

function CompanyPanel({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const isOperator = useSession().me.staff_role === 'operator';
  const query = useQuery(staffDeskRoutes.lookUpCustomer, { params: { id } });
  const credits = useQuery(staffRoutes.getCompanyCredits, { params: { id } }).data;
  const ledger = usePaged(staffRoutes.listCompanyLedger, { params: { id } });
  const purchases = usePaged(billingRoutes.listCompanyPurchases, { params: { id }, query: { limit: 5 } });
  return (
    <SidePanel title={query.data?.name ?? 'Company'} onClose={onClose}>
      <Loaded query={query}>
        {(customer) => (
          <>
            <Facts
              facts={{
                Id: <CopyId id={id} />,
                Status: <Standing {...customer} />,
                'Available credits': credits && formatNumber(credits.available),
              }}
            />
            {isOperator && <OperatorActs {...customer} />}
            <Section title="Payments">
              <PurchasesTable
                list={purchases}
                detail={{
                  header: 'At Stripe',
                  cell: ({ stripe_payment_id: payment }) => payment && <CopyId id={payment} short />,
                }}
              />
            </Section>
            <Section title="Ledger">
              <LedgerTable
                list={ledger}
                linkOf={({ validation_id }) => validation_id && `/staff?validation=${validation_id}`}
              />
            </Section>
          </>
        )}
      </Loaded>
    </SidePanel>
  );
}

export function Companies(): ReactNode {
  const url = useUrlFilters(['search', 'customer']);
  const { search, customer } = url.values;
  const list = usePaged(staffDeskRoutes.listCustomers, { query: { search } });
  return (
    <>
      <Row>
        <TextFilter filters={url} name="search" label="Search" placeholder="Name, id or email" />
      </Row>
      <PagedTable
        label="Companies"
        list={list}
        rowHref={({ id }) => url.href({ customer: id })}
        isSelected={({ id }) => id === customer}
        columns={[
          { header: 'Company', cell: ({ name }) => name },
          { header: 'Status', cell: (row) => <Standing {...row} /> },
          { header: 'Id', wideOnly: true, cell: ({ id }) => <CopyId id={id} /> },
          {
            header: 'Created',
            wideOnly: true,
            align: 'right',
            cell: ({ created_at }) => <Time value={created_at} />,
          },
        ]}
        empty={
          <EmptyState title="No company matches">
            Search by part of a name, an id, or a member’s whole address.
          </EmptyState>
        }
      />
      {customer && <CompanyPanel id={customer} onClose={() => url.set({ customer: undefined })} />}
    </>
  );
}

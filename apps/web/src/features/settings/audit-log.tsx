import { companyRoutes, type AuditRecord } from '@rulehold/contracts/company';
import type { ReactNode } from 'react';
import { usePaged, type Paged } from '@/api';
import {
  CopyId,
  Disclosure,
  EmptyState,
  inWords,
  JsonBlock,
  PagedTable,
  Section,
  SelectFilter,
  Time,
  useUrlFilters,
} from '@/ui';

const SUBJECTS = {
  'staff.': 'Staff',
  'key.': 'Keys',
  'member.': 'Members',
  rule: 'Rules and sets',
  'billing.': 'Billing',
  'company.': 'Company',
};

const LONGEST_LINE = 120;

function Details({ details }: Pick<AuditRecord, 'details'>): ReactNode {
  const line = Object.entries(details)
    .filter(([, value]) => value !== '' && value !== null)
    .map(([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`)
    .join(' · ');
  if (line.length <= LONGEST_LINE) return <p className="text-muted wrap-anywhere">{line}</p>;
  return (
    <Disclosure summary="Details">
      <JsonBlock label="Details" value={details} />
    </Disclosure>
  );
}

function Action({ action, actor, details }: AuditRecord): ReactNode {
  return (
    <>
      <p className="font-medium">{inWords(action.replace(/^staff\./, 'staff: '))}</p>
      <p className="text-xs wrap-anywhere md:hidden">{actor.name}</p>
      <div className="text-xs">
        <Details details={details} />
      </div>
    </>
  );
}

export function AuditTable({ list }: { list: Paged<AuditRecord> }): ReactNode {
  return (
    <PagedTable
      label="Audit log"
      list={list}
      columns={[
        { header: 'What', cell: (record) => <Action {...record} /> },
        {
          header: 'Who',
          wideOnly: true,
          cell: ({ actor }) => <span className="whitespace-nowrap">{actor.name}</span>,
        },
        {
          header: 'Target',
          wideOnly: true,
          cell: ({ target_id }) => target_id && <CopyId id={target_id} short />,
        },
        { header: 'Time', align: 'right', cell: ({ created_at }) => <Time value={created_at} /> },
      ]}
      empty={<EmptyState title="Nothing of this kind has happened" />}
    />
  );
}

export function AuditLog(): ReactNode {
  const filters = useUrlFilters(['action']);
  const list = usePaged(companyRoutes.listAuditLog, { query: filters.values });
  return (
    <Section
      title="Audit log"
      description="Who changed what, and each time that staff looked at your data."
      actions={<SelectFilter filters={filters} name="action" label="Subject" options={SUBJECTS} />}
    >
      <AuditTable list={list} />
    </Section>
  );
}

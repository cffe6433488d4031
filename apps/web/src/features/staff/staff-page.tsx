'use client';

import { staffDeskRoutes } from '@rulehold/contracts/staff-desk';
import { ShieldAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePaged } from '@/api';
import { AuditTable } from '@/features/settings/audit-log';
import { useSession } from '@/shell/session';
import { EmptyState, Page, Section, Tabs } from '@/ui';
import { Companies } from './companies';
import { DisputeQueue } from './dispute-queue';
import { LookUp } from './look-up';
import { StaffPeople } from './staff-people';

function DeskLog(): ReactNode {
  const list = usePaged(staffDeskRoutes.listDeskLog, {});
  return (
    <Section
      title="Desk log"
      description="Searches, appointments and deleted companies. A look at one company is in that company’s own audit log."
    >
      <AuditTable list={list} />
    </Section>
  );
}

const SUPPORT_TABS = [
  { id: 'look-up', label: 'Look up', content: <LookUp /> },
  { id: 'disputes', label: 'Disputes', content: <DisputeQueue /> },
  { id: 'companies', label: 'Companies', content: <Companies /> },
];
const OPERATOR_TABS = [
  ...SUPPORT_TABS,
  { id: 'people', label: 'Staff', content: <StaffPeople /> },
  { id: 'log', label: 'Desk log', content: <DeskLog /> },
];

export function StaffPage(): ReactNode {
  const role = useSession().me.staff_role;
  return (
    <Page
      title="Support desk"
      description={role && 'Each look and act here is audited, and the company can see it.'}
    >
      {role ? (
        <Tabs label="Support desk" tabs={role === 'operator' ? OPERATOR_TABS : SUPPORT_TABS} />
      ) : (
        <EmptyState icon={ShieldAlert} title="This page is for the service’s staff">
          To have a result looked at, dispute its validation.
        </EmptyState>
      )}
    </Page>
  );
}

import type { StaffRole } from '@rulehold/contracts/access';
import { staffDeskRoutes } from '@rulehold/contracts/staff-desk';
import type { ReactNode } from 'react';
import { usePaged } from '@/api';
import { Button, EmptyState, Field, FormDialog, Input, inWords, PagedTable, Section, Select } from '@/ui';

function Appoint(): ReactNode {
  return (
    <FormDialog
      trigger={<Button variant="primary">Set a role</Button>}
      title="Set a staff role"
      description="The person must have signed up and confirmed their address."
      route={staffDeskRoutes.appointStaff}
      request={(form) => ({
        body: { email: form.text('email'), role: (form.optional('role') as StaffRole | undefined) ?? null },
      })}
      submitLabel="Set role"
      done="Role set"
    >
      <Field label="Email">
        <Input name="email" type="email" required />
      </Field>
      <Field label="Role">
        <Select name="role">
          <option value="support">Support</option>
          <option value="operator">Operator</option>
          <option value="">None</option>
        </Select>
      </Field>
    </FormDialog>
  );
}

export function StaffPeople(): ReactNode {
  const list = usePaged(staffDeskRoutes.listStaff, {});
  return (
    <Section
      title="Staff"
      description="Support looks and returns credits. Operators also grant credits, suspend companies and appoint staff."
      actions={<Appoint />}
    >
      <PagedTable
        label="Staff"
        list={list}
        columns={[
          { header: 'Name', cell: ({ name }) => name },
          { header: 'Email', ownLine: true, cell: ({ email }) => email },
          { header: 'Role', cell: ({ role }) => role && inWords(role) },
          {
            header: 'Two-factor',
            wideOnly: true,
            cell: ({ two_factor_enabled }) => (two_factor_enabled ? 'On' : 'Off'),
          },
        ]}
        empty={<EmptyState title="No staff yet" />}
      />
    </Section>
  );
}

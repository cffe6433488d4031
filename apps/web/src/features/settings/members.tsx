import type { MemberRole } from '@rulehold/contracts/access';
import { memberRoutes, type Invitation, type Member } from '@rulehold/contracts/accounts';
import type { ReactNode } from 'react';
import { useMutation, usePaged } from '@/api';
import { useCompany } from '@/shell/session';
import { Button, Field, FormDialog, Input, inWords, PagedTable, Refused, Section, Select, Time } from '@/ui';

const ROLE_OPTIONS = (
  <>
    <option value="member">Member</option>
    <option value="admin">Admin</option>
  </>
);

function Invite(): ReactNode {
  return (
    <FormDialog
      trigger={<Button variant="primary">Invite</Button>}
      title="Invite a colleague"
      description="Members write rules and read validations. Admins also move labels and manage keys, members and settings."
      route={memberRoutes.createInvitation}
      request={(form) => ({ body: { email: form.text('email'), role: form.text('role') as MemberRole } })}
      submitLabel="Send invitation"
      done="Invitation sent"
    >
      <Field label="Email">
        <Input name="email" type="email" required />
      </Field>
      <Field label="Role">
        <Select name="role">{ROLE_OPTIONS}</Select>
      </Field>
    </FormDialog>
  );
}

function Remove({ id, name }: Member): ReactNode {
  return (
    <FormDialog
      trigger={
        <Button size="small" aria-label={`Remove ${name}`}>
          Remove
        </Button>
      }
      title={`Remove ${name}?`}
      description="Their access ends at once. Revoke any API key that they know."
      route={memberRoutes.removeMember}
      request={() => ({ params: { id } })}
      submitLabel="Remove"
      danger
    />
  );
}

function Invitations(): ReactNode {
  const { isAdmin } = useCompany();
  const list = usePaged(memberRoutes.listInvitations, {});
  const withdraw = useMutation(memberRoutes.withdrawInvitation, { done: 'Invitation withdrawn' });
  const button = ({ id }: Invitation): ReactNode =>
    isAdmin && (
      <Button size="small" onClick={() => withdraw.run({ params: { id } })}>
        Withdraw
      </Button>
    );
  return (
    <Section title="Invitations">
      <Refused error={withdraw.error} />
      <PagedTable
        label="Invitations"
        list={list}
        columns={[
          {
            header: 'Email',
            ownLine: true,
            cell: ({ email }) => <span className="wrap-anywhere">{email}</span>,
          },
          { header: 'Role', cell: ({ role }) => inWords(role) },
          { header: 'Expires', wideOnly: true, cell: ({ expires_at }) => <Time value={expires_at} /> },
          { header: 'Actions', hideHeader: true, align: 'right', cell: button },
        ]}
        empty={<p className="text-muted">None is waiting for an answer.</p>}
      />
    </Section>
  );
}

export function Members(): ReactNode {
  const { isAdmin } = useCompany();
  const list = usePaged(memberRoutes.listMembers, {});
  const setRole = useMutation(memberRoutes.setMemberRole, { done: 'Role changed' });
  const roleOf = ({ id, name, role }: Member): ReactNode =>
    isAdmin ? (
      <Select
        aria-label={`Role of ${name}`}
        className="w-28"
        value={role}
        onChange={(event) =>
          setRole.run({ params: { id }, body: { role: event.target.value as MemberRole } })
        }
      >
        {ROLE_OPTIONS}
      </Select>
    ) : (
      inWords(role)
    );
  return (
    <>
      <Section title="Members" actions={isAdmin && <Invite />}>
        <Refused error={setRole.error} />
        <PagedTable
          label="Members"
          list={list}
          columns={[
            {
              header: 'Person',
              ownLine: true,
              cell: ({ name, email }) => (
                <div className="wrap-anywhere">
                  <p className="font-medium">{name}</p>
                  <p className="text-xs text-muted">{email}</p>
                </div>
              ),
            },
            { header: 'Role', cell: roleOf },
            {
              header: 'Two-factor',
              wideOnly: true,
              cell: ({ two_factor_enabled }) => (two_factor_enabled ? 'On' : 'Off'),
            },
            { header: 'Joined', wideOnly: true, cell: ({ created_at }) => <Time value={created_at} /> },
            {
              header: 'Actions',
              hideHeader: true,
              align: 'right',
              cell: (member) => isAdmin && <Remove {...member} />,
            },
          ]}
          empty={null}
        />
      </Section>
      <Invitations />
    </>
  );
}

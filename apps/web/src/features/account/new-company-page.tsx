'use client';

import { accountRoutes } from '@rulehold/contracts/accounts';
import type { ReactNode } from 'react';
import { switchCompany } from '@/api/chosen-company';
import { useSession } from '@/shell/session';
import { Field, Input, Page, RouteForm, Section } from '@/ui';
import { InvitationsToMe } from './invitations-to-me';

export function NewCompanyPage(): ReactNode {
  const { me } = useSession();
  const advice =
    me.invitations.length > 0
      ? 'Join your team, or create your own.'
      : 'To join one, ask its admin to invite you.';
  return (
    <Page
      title={me.companies.length === 0 ? `Welcome, ${me.name}` : 'Another company'}
      description={`Rules, keys and credits belong to a company. ${advice}`}
    >
      <div className="grid max-w-lg gap-4">
        <InvitationsToMe />
        <Section
          card
          title="Create a company"
          description="It starts with three rule sets that you can use at once."
        >
          <RouteForm
            route={accountRoutes.createCompany}
            request={(form) => ({ body: { name: form.text('name') } })}
            onSuccess={({ id }) => switchCompany(id)}
            submitLabel="Create company"
          >
            <Field label="Company name">
              <Input name="name" autoComplete="organization" required />
            </Field>
          </RouteForm>
        </Section>
      </div>
    </Page>
  );
}

'use client';

import { modelRoutes } from '@rulehold/contracts/models';
import { MAX_POLICY_LENGTH, proposalRoutes, type Proposals } from '@rulehold/contracts/proposals';
import { Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMutation, useQuery } from '@/api';
import { RULE } from '@/features/rulebook/kinds';
import { Checkbox, EmptyState, Field, Form, formatNumber, Notice, Page, Textarea } from '@/ui';
import { ProposalForm } from './proposal-form';

function Found({ proposals, notices, hasModel }: Proposals & { hasModel: boolean }): ReactNode {
  return (
    <>
      {notices.map((notice) => (
        <Notice key={notice} tone="neutral">
          {notice}
        </Notice>
      ))}
      {proposals.length > 0 ? (
        <ProposalForm proposals={proposals} hasModel={hasModel} />
      ) : (
        <EmptyState title="No rules found">
          Try sentences that say what must, or must never, be written.
        </EmptyState>
      )}
    </>
  );
}

export function ProposePage(): ReactNode {
  const propose = useMutation(proposalRoutes.proposeRules);
  const hasModel = useQuery(modelRoutes.getCompanyModel, {}).data?.source !== 'none';
  return (
    <Page
      title="Rules from a policy"
      description="Free. Nothing is saved until you have chosen."
      back={RULE.list}
    >
      <div className="grid grid-cols-1 items-start gap-8 lg:grid-cols-2">
        <Form
          action={propose}
          onSubmit={(form) =>
            propose.run({ body: { policy: form.text('policy'), use_model: form.checked('use_model') } })
          }
          submitLabel="Propose rules"
        >
          <Field
            label="Policy"
            hint={`A style guide, a support handbook or a system prompt, of up to ${formatNumber(MAX_POLICY_LENGTH)} characters.`}
          >
            <Textarea name="policy" rows={16} required />
          </Field>
          {hasModel && (
            <Checkbox name="use_model" label="Also ask the model, which takes longer" defaultChecked />
          )}
        </Form>
        <div className="grid grid-cols-1 gap-3">
          {propose.data ? (
            <Found {...propose.data} hasModel={hasModel} />
          ) : (
            <EmptyState icon={Sparkles} title="Proposals appear here">
              Each comes with the words of the policy behind it.
            </EmptyState>
          )}
        </div>
      </div>
    </Page>
  );
}

import { disputeRoutes } from '@rulehold/contracts/disputes';
import { staffRoutes, type StaffValidation } from '@rulehold/contracts/staff';
import { Search } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { useMutation, useQuery } from '@/api';
import { JudgedOutput } from '@/features/passages/passages';
import { Outcome, ValidationFacts } from '@/features/validations/validation-facts';
import {
  Badge,
  Button,
  ButtonLink,
  Disclosure,
  EmptyState,
  Field,
  Form,
  FormDialog,
  Input,
  JsonBlock,
  Loaded,
  Notice,
  plural,
  ResultBadge,
  Row,
  Section,
  Textarea,
  TextLink,
  useUrlFilters,
} from '@/ui';

function Compare({ validation }: { validation: StaffValidation }): ReactNode {
  const [output, setOutput] = useState('');
  const compare = useMutation(staffRoutes.compareValidation);
  const found = compare.data;
  return (
    <Section
      card
      title="Compare the customer’s copy"
      description="The passages open only for the same output. Nothing is judged again."
    >
      <Form
        action={compare}
        onSubmit={(form) => {
          setOutput(form.text('output'));
          compare.run({
            params: { id: validation.id },
            body: { output: form.text('output'), input: form.optional('input') },
          });
        }}
        submitLabel="Compare"
      >
        <Field label="Output">
          <Textarea name="output" rows={5} required />
        </Field>
        <Field label="Input" hint="Optional.">
          <Textarea name="input" rows={2} />
        </Field>
      </Form>
      {found && (
        <Notice
          tone={found.same_output ? 'good' : 'warn'}
          title={found.same_output ? 'The same output' : 'Not the same output'}
        >
          {found.detail}
        </Notice>
      )}
      {found?.same_output && (
        <JudgedOutput output={output} passages={found.passages} rules={validation.rules_run} />
      )}
    </Section>
  );
}

function ReturnCredit({ id }: { id: string }): ReactNode {
  return (
    <FormDialog
      trigger={<Button>Return the credit</Button>}
      title="Return the credit"
      description="A validation’s credit goes back once at most."
      route={disputeRoutes.returnCredit}
      request={(form) => ({ params: { id }, body: { reason: form.text('reason') } })}
      onSuccess={({ credits_returned: count }) =>
        toast(count > 0 ? `${plural(count, 'credit')} returned` : 'There was nothing left to return')
      }
      submitLabel="Return"
    >
      <Field label="Reason" hint="The company sees it in its ledger.">
        <Input name="reason" required />
      </Field>
    </FormDialog>
  );
}

function RuleVersions({ rules_run, shadow_results }: StaffValidation): ReactNode {
  return (
    <Section title="Rules as they ran">
      {[...rules_run, ...shadow_results].map(({ name, version, result, definition }, index) => (
        <Disclosure
          key={index}
          card
          open={result === 'fail'}
          summary={
            <>
              <ResultBadge result={result} />
              <span className="font-medium">{name}</span>
              <Badge>v{version}</Badge>
              {index >= rules_run.length && <Badge>shadow</Badge>}
            </>
          }
        >
          <JsonBlock label={`Definition of ${name}`} value={definition} />
        </Disclosure>
      ))}
    </Section>
  );
}

function ItsDispute({ id }: { id: string }): ReactNode {
  const dispute = useQuery(disputeRoutes.listStaffDisputes, { query: { validation_id: id } }).data?.data[0];
  if (!dispute) return null;
  const isOpen = dispute.status === 'open';
  return (
    <Notice
      tone={isOpen ? 'active' : 'neutral'}
      title={isOpen ? 'It is disputed' : `Its dispute was ${dispute.status}`}
      action={
        <ButtonLink size="small" href={`/staff?tab=disputes&dispute=${dispute.id}`}>
          {isOpen ? 'Answer the dispute' : 'See the dispute'}
        </ButtonLink>
      }
    >
      <span className="line-clamp-3">{dispute.note}</span>
    </Notice>
  );
}

function Found({ validation }: { validation: StaffValidation }): ReactNode {
  const company = (
    <TextLink href={`/staff?tab=companies&customer=${validation.company_id}`}>
      {validation.company_name}
    </TextLink>
  );
  return (
    <div className="grid grid-cols-1 items-start gap-8 lg:grid-cols-2">
      <div className="grid grid-cols-1 gap-5">
        <Outcome validation={validation} />
        <ItsDispute id={validation.id} />
        <ValidationFacts validation={validation} more={{ Company: company }} />
        <Row>
          <ReturnCredit id={validation.id} />
        </Row>
        <RuleVersions {...validation} />
      </div>
      <Compare key={validation.id} validation={validation} />
    </div>
  );
}

export function LookUp(): ReactNode {
  const url = useUrlFilters(['validation']);
  const id = url.values.validation;
  const query = useQuery(staffRoutes.lookUpValidation, id ? { params: { id } } : null);
  return (
    <>
      <Form
        action={{ isPending: false, error: null }}
        onSubmit={(form) => url.set({ validation: form.text('id').trim() })}
        submitLabel="Look up"
        className="max-w-xl grid-cols-[1fr_auto] items-end gap-2"
      >
        <Field label="Validation id">
          <Input
            key={id}
            name="id"
            defaultValue={id}
            placeholder="val_…"
            className="font-mono text-xs"
            required
          />
        </Field>
      </Form>
      {id ? (
        <Loaded query={query}>{(validation) => <Found validation={validation} />}</Loaded>
      ) : (
        <EmptyState icon={Search} title="Paste a validation id">
          You will see the exact rule versions, the model and the results.
        </EmptyState>
      )}
    </>
  );
}

import { disputeRoutes } from '@rulehold/contracts/disputes';
import { exampleRoutes, type Example } from '@rulehold/contracts/examples';
import { validationRoutes, type ValidationDetail } from '@rulehold/contracts/validations';
import type { ReactNode } from 'react';
import { useQuery } from '@/api';
import { DisputeBadge } from '@/features/disputes/dispute-view';
import { OpenDispute } from '@/features/disputes/open-dispute';
import { JudgedOutput } from '@/features/passages/passages';
import { ExpectedField } from '@/features/rules/examples';
import {
  Badge,
  Button,
  CodeBlock,
  Disclosure,
  Field,
  FormDialog,
  Loaded,
  ResultBadge,
  Row,
  Section,
  Select,
  SidePanel,
  Table,
  TextLink,
  Time,
} from '@/ui';
import { Outcome, ValidationFacts } from './validation-facts';

type Kept = NonNullable<ValidationDetail['kept']>;

function MakeExample({ validation, kept }: { validation: ValidationDetail; kept: Kept }): ReactNode {
  const rules = [...validation.rules_run, ...validation.shadow_results];
  return (
    <FormDialog
      trigger={<Button size="small">Make an example</Button>}
      title="Make this output an example"
      description="An example is kept until you delete it."
      route={exampleRoutes.addExample}
      request={(form) => ({
        params: { id: form.text('rule') },
        body: {
          output: kept.output,
          input: kept.input ?? undefined,
          expected: form.text('expected') as Example['expected'],
          note: `From ${validation.id}`,
        },
      })}
      submitLabel="Add example"
      done="Example added"
    >
      <Field label="Rule">
        <Select name="rule" defaultValue={kept.passages[0]?.rule_id}>
          {rules.map(({ id, name }, index) => (
            <option key={index} value={id}>
              {name}
            </option>
          ))}
        </Select>
      </Field>
      <ExpectedField />
    </FormDialog>
  );
}

function Output({ validation }: { validation: ValidationDetail }): ReactNode {
  const { kept } = validation;
  if (!kept) {
    const advice = (
      <>
        Its text was not kept. To see passages here, an admin can{' '}
        <TextLink href="/settings">keep outputs</TextLink> for some days.
      </>
    );
    return <Section title="Output" description={advice} />;
  }
  return (
    <Section
      title="Output"
      description={
        <>
          Kept until <Time value={kept.until} />.
        </>
      }
      actions={<MakeExample validation={validation} kept={kept} />}
    >
      <JudgedOutput output={kept.output} passages={kept.passages} rules={validation.rules_run} />
      {kept.input !== null && (
        <Disclosure summary="Input">
          <CodeBlock label="Input">{kept.input}</CodeBlock>
        </Disclosure>
      )}
    </Section>
  );
}

function RulesRun({ validation }: { validation: ValidationDetail }): ReactNode {
  const rows = [
    ...validation.rules_run.map((rule) => ({ ...rule, isShadow: false })),
    ...validation.rules_skipped.map((rule) => ({ ...rule, result: 'skipped' as const, isShadow: false })),
    ...validation.shadow_results.map((rule) => ({ ...rule, isShadow: true })),
  ];
  return (
    <Table
      label="Rules run"
      rows={rows}
      rowKey={({ id, version, isShadow }) => `${id} ${version} ${isShadow}`}
      rowHref={({ id, version }) => `/rules/${id}?tab=history&version=${version}`}
      columns={[
        {
          header: 'Rule',
          cell: ({ name, isShadow }) => (
            <>
              {name} {isShadow && <Badge>shadow</Badge>}
            </>
          ),
        },
        { header: 'Version', cell: ({ version }) => `v${version}` },
        { header: 'Result', align: 'right', cell: ({ result }) => <ResultBadge result={result} /> },
      ]}
    />
  );
}

function DisputeState({ validation }: { validation: ValidationDetail }): ReactNode {
  const disputes = useQuery(disputeRoutes.listDisputes, { query: { validation_id: validation.id } });
  return (
    <Loaded query={disputes}>
      {({ data: [dispute] }) => (
        <Row>
          {dispute ? (
            <>
              <DisputeBadge status={dispute.status} />
              <TextLink href={`/disputes?open=${dispute.id}`}>See the dispute</TextLink>
            </>
          ) : (
            <OpenDispute validationId={validation.id} keptOutput={validation.kept?.output} />
          )}
        </Row>
      )}
    </Loaded>
  );
}

export function ValidationPanel({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const query = useQuery(validationRoutes.getValidation, { params: { id } });
  return (
    <SidePanel title="Validation" onClose={onClose}>
      <Loaded query={query}>
        {(validation) => (
          <>
            <Outcome validation={validation} />
            <Output validation={validation} />
            <DisputeState validation={validation} />
            <RulesRun validation={validation} />
            <ValidationFacts
              validation={validation}
              more={{
                Loop: (
                  <TextLink href={`/validations?loop_id=${encodeURIComponent(validation.loop_id)}`}>
                    {validation.loop_id}
                  </TextLink>
                ),
              }}
            />
          </>
        )}
      </Loaded>
    </SidePanel>
  );
}

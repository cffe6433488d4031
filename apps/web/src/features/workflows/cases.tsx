import { type CaseWithFile, workflowRoutes } from '@rulehold/contracts/workflows';
import type { ReactNode } from 'react';
import { usePaged, useQuery } from '@/api';
import {
  Button,
  CodeBlock,
  CopyId,
  EmptyState,
  Facts,
  Field,
  FormDialog,
  Loaded,
  Notice,
  PagedTable,
  Row,
  shortId,
  SidePanel,
  StatusBadge,
  Textarea,
  TextLink,
  useUrlFilters,
} from '@/ui';

function Retire({ name, id }: { name: string; id: string }): ReactNode {
  return (
    <FormDialog
      trigger={<Button>Retire</Button>}
      title="Retire this case?"
      description="Only for a requirement that is obsolete. No later version is held to it."
      route={workflowRoutes.retireCase}
      request={(values) => ({ params: { name, id }, body: { reason: values.text('reason') } })}
      submitLabel="Retire the case"
      danger
    >
      <Field label="Why is it obsolete?">
        <Textarea name="reason" required />
      </Field>
    </FormDialog>
  );
}

function CaseDetails({ name, kept }: { name: string; kept: CaseWithFile }): ReactNode {
  const { retired, accepted_conflict: accepted } = kept;
  const runLink = (id: string | null): ReactNode =>
    id && (
      <TextLink href={`/runs/${id}`} className="font-mono text-xs">
        {shortId(id)}
      </TextLink>
    );
  const facts = {
    Wants: kept.expects.map((words, index) => <p key={index}>{words}</p>),
    'Wrong run': runLink(kept.run_id),
    'Accepted run': runLink(kept.passing_run_id),
    File: <code>{kept.file}</code>,
    Id: <CopyId id={kept.id} />,
  };
  return (
    <>
      {retired && (
        <Notice tone="neutral" title={retired.by ? `Retired by ${retired.by}` : 'Retired'}>
          {retired.reason}
        </Notice>
      )}
      {accepted?.conflicts.map(({ step, instruction, reason }, index) => (
        <Notice key={index} tone="warn" title={`It conflicts with the prompt of ${step}`}>
          The prompt says “{instruction}” {reason} Both were kept because: {accepted.why}
        </Notice>
      ))}
      <Facts facts={facts} />
      <CodeBlock label="The case’s file">{kept.content}</CodeBlock>
      {!retired && (
        <Row>
          <Retire name={name} id={kept.id} />
        </Row>
      )}
    </>
  );
}

export function Cases({ name }: { name: string }): ReactNode {
  const url = useUrlFilters(['case']);
  const openId = url.values.case;
  const list = usePaged(workflowRoutes.listCases, { params: { name } });
  const open = useQuery(workflowRoutes.getCase, openId ? { params: { name, id: openId } } : null);
  return (
    <>
      <PagedTable
        label="Cases"
        list={list}
        rowHref={({ id }) => url.href({ case: id })}
        isSelected={({ id }) => id === openId}
        columns={[
          { header: 'Case', cell: ({ title }) => <span className="wrap-anywhere">{title}</span> },
          {
            header: 'State',
            cell: ({ retired, accepted_conflict }) => {
              if (retired) return <StatusBadge tone="neutral">Retired</StatusBadge>;
              return accepted_conflict ? <StatusBadge tone="warn">Conflict accepted</StatusBadge> : 'Active';
            },
          },
        ]}
        empty={
          <EmptyState title="No cases">
            When a run goes wrong, fix the workflow, run it again, and keep both with{' '}
            <code>rulehold case new</code>.
          </EmptyState>
        }
      />
      {openId && (
        <SidePanel title={open.data?.title ?? 'Case'} onClose={() => url.set({ case: undefined })}>
          <Loaded query={open}>{(kept) => <CaseDetails name={name} kept={kept} />}</Loaded>
        </SidePanel>
      )}
    </>
  );
}

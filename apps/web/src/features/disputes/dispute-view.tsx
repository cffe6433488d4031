import {
  DISPUTE_TEXT_DAYS,
  type Dispute,
  type DisputeDetail,
  type DisputeStatus,
} from '@rulehold/contracts/disputes';
import type { ReactNode } from 'react';
import { JudgedOutput } from '@/features/passages/passages';
import {
  CopyId,
  Facts,
  inWords,
  Notice,
  plural,
  Section,
  StatusBadge,
  TextLink,
  Time,
  type Column,
  type Tone,
} from '@/ui';

const TONES: Record<DisputeStatus, Tone> = { open: 'active', upheld: 'good', rejected: 'neutral' };

export const DISPUTE_STATUSES = { open: 'Open', upheld: 'Upheld', rejected: 'Rejected' };

export function DisputeBadge({ status }: { status: DisputeStatus }): ReactNode {
  return <StatusBadge tone={TONES[status]}>{DISPUTE_STATUSES[status]}</StatusBadge>;
}

export const DISPUTE_COLUMNS: Column<Dispute>[] = [
  { header: 'Status', cell: ({ status }) => <DisputeBadge status={status} /> },
  {
    header: 'Note',
    ownLine: true,
    cell: ({ note }) => <span className="line-clamp-2 wrap-anywhere">{note}</span>,
  },
  {
    header: 'Opened by',
    wideOnly: true,
    cell: ({ opened_by }) => <span className="text-muted">{opened_by}</span>,
  },
  { header: 'Opened', wideOnly: true, cell: ({ created_at }) => <Time value={created_at} /> },
];

/** A dispute as both the company and support see it. */
export function DisputeView({
  dispute,
  validationHref,
}: {
  dispute: DisputeDetail;
  validationHref: string;
}): ReactNode {
  const { status, evidence, credits_returned } = dispute;
  const returned = credits_returned > 0 ? `: ${plural(credits_returned, 'credit')} returned` : '';
  return (
    <>
      <Notice
        tone={TONES[status]}
        title={status === 'open' ? 'Waiting for support' : inWords(status) + returned}
      >
        {dispute.answer && <span className="whitespace-pre-wrap">{dispute.answer}</span>}
      </Notice>
      <Section title="Note">
        <p className="whitespace-pre-wrap wrap-anywhere">{dispute.note}</p>
      </Section>
      <Section
        title="Output"
        description={
          evidence
            ? 'It is the same as what was judged.'
            : `It was deleted ${DISPUTE_TEXT_DAYS} days after the answer.`
        }
      >
        {evidence && <JudgedOutput {...evidence} />}
      </Section>
      <Facts
        facts={{
          Id: <CopyId id={dispute.id} />,
          Validation: (
            <TextLink href={validationHref} className="font-mono text-xs">
              {dispute.validation_id}
            </TextLink>
          ),
          Opened: (
            <>
              {dispute.opened_by}, <Time value={dispute.created_at} />
            </>
          ),
          Answered: dispute.answered_at && <Time value={dispute.answered_at} />,
        }}
      />
    </>
  );
}

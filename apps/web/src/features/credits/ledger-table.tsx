import type { LedgerEntry } from '@rulehold/contracts/credits';
import type { ReactNode } from 'react';
import type { Paged } from '@/api';
import { CopyId, EmptyState, formatNumber, inWords, PagedTable, shortId, TextLink, Time } from '@/ui';

/** `linkOf` gives the page of what caused an entry. */
export function LedgerTable({
  list,
  linkOf,
}: {
  list: Paged<LedgerEntry>;
  linkOf: (entry: LedgerEntry) => string | undefined;
}): ReactNode {
  const cause = (entry: LedgerEntry): ReactNode => {
    const href = linkOf(entry);
    const id = entry.validation_id ?? entry.purchase_id ?? entry.run_id ?? '';
    return (
      <span className="text-muted wrap-anywhere">
        {entry.reason}{' '}
        <code className="text-xs whitespace-nowrap">
          {href ? (
            <TextLink href={href} title={id}>
              {shortId(id)}
            </TextLink>
          ) : (
            id && <CopyId id={id} short />
          )}
        </code>
      </span>
    );
  };
  return (
    <PagedTable
      label="Ledger"
      list={list}
      columns={[
        { header: 'Kind', cell: ({ kind }) => inWords(kind) },
        { header: 'Cause', cell: cause },
        {
          header: 'Amount',
          align: 'right',
          cell: ({ amount }) => `${amount > 0 ? '+' : '−'}${formatNumber(Math.abs(amount))}`,
        },
        {
          header: 'Balance',
          align: 'right',
          wideOnly: true,
          cell: ({ balance_after }) => formatNumber(balance_after),
        },
        {
          header: 'Time',
          align: 'right',
          wideOnly: true,
          cell: ({ created_at }) => <Time value={created_at} />,
        },
      ]}
      empty={<EmptyState title="No entries yet">Each credit that comes or goes is listed here.</EmptyState>}
    />
  );
}

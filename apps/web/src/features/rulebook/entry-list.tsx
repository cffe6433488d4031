import type { ReactNode } from 'react';
import { usePaged, type Paged } from '@/api';
import {
  Badge,
  ButtonLink,
  Checkbox,
  EmptyState,
  PagedTable,
  Row,
  TextFilter,
  Time,
  useUrlFilters,
  type Column,
} from '@/ui';
import type { Entry, EntryKind } from './kinds';

function Labels({ labels }: Entry): ReactNode {
  return (
    <Row className="gap-1">
      {Object.entries(labels).map(([label, version]) => (
        <Badge key={label}>
          {label} · v{version}
        </Badge>
      ))}
    </Row>
  );
}

export function EntryList<Item extends Entry>({
  kind,
  column,
}: {
  kind: EntryKind;
  column: Column<Item>;
}): ReactNode {
  const filters = useUrlFilters(['search', 'archived']);
  const { search, archived } = filters.values;
  const list = usePaged(kind.routes.list, {
    query: { search, archived: archived ? 'true' : undefined },
  }) as Paged<Item>;
  const empty =
    search || archived ? (
      <EmptyState title="Nothing matches">Change the filters to see more.</EmptyState>
    ) : (
      <EmptyState
        title={`No ${kind.noun}s yet`}
        action={<ButtonLink href={`${kind.list.href}/new`}>Write the first</ButtonLink>}
      >
        Or paste a handbook or a system prompt under <em>From a policy</em>.
      </EmptyState>
    );
  return (
    <div className="grid grid-cols-1 gap-3">
      <Row className="gap-4">
        <TextFilter filters={filters} name="search" label="Search" placeholder="Name or slug" />
        <Checkbox
          label="Archived"
          checked={Boolean(archived)}
          onChange={(event) => filters.set({ archived: event.target.checked ? 'true' : undefined })}
        />
      </Row>
      <PagedTable
        label={kind.list.label}
        list={list}
        rowHref={({ id }) => `${kind.list.href}/${id}`}
        columns={[
          { header: 'Name', cell: ({ name }) => name },
          {
            header: 'Slug',
            wideOnly: true,
            cell: ({ slug }) => <code className="text-xs text-muted">{slug}</code>,
          },
          column,
          { header: 'Version', cell: ({ version }) => `v${version}` },
          { header: 'Labels', wideOnly: true, cell: (entry) => <Labels {...entry} /> },
          {
            header: 'Saved',
            wideOnly: true,
            align: 'right',
            cell: ({ created_at }) => <Time value={created_at} />,
          },
        ]}
        empty={empty}
      />
    </div>
  );
}

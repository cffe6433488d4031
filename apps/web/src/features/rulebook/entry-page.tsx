import { useParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { useMutation, useQuery } from '@/api';
import { Badge, Button, ButtonLink, CopyId, FormDialog, Loaded, Notice, Page, Refused, Row } from '@/ui';
import type { Entry, EntryKind } from './kinds';

const WATCH_MS = 15_000;

function Archive({ kind, entry }: { kind: EntryKind; entry: Entry }): ReactNode {
  return (
    <FormDialog
      trigger={<Button>Archive</Button>}
      title={`Archive ${entry.name}?`}
      description="Critiques that name it are refused. Its versions stay readable, and sets that hold a rule keep running it."
      route={kind.routes.archive}
      request={() => ({ params: { id: entry.id } })}
      submitLabel="Archive"
      danger
    />
  );
}

function Archived({ kind, entry }: { kind: EntryKind; entry: Entry }): ReactNode {
  const unarchive = useMutation(kind.routes.unarchive);
  return (
    <>
      <Notice
        tone="warn"
        title={`This ${kind.noun} is archived`}
        action={
          <Button size="small" onClick={() => unarchive.run({ params: { id: entry.id } })}>
            Bring it back
          </Button>
        }
      />
      <Refused error={unarchive.error} />
    </>
  );
}

/** The frame of one rule or set. It watches for a colleague's new version. */
export function EntryPage<Item extends Entry>({
  kind,
  children,
}: {
  kind: EntryKind;
  children: (entry: Item) => ReactNode;
}): ReactNode {
  const { id } = useParams<{ id: string }>();
  const query = useQuery(kind.routes.get, { params: { id } }, { refreshMs: WATCH_MS });
  const entry = query.data;
  return (
    <Page
      title={entry?.name ?? kind.list.label}
      back={kind.list}
      description={
        entry && (
          <Row>
            <Badge>Version {entry.version}</Badge>
            <CopyId id={entry.slug} />
            <CopyId id={entry.id} />
          </Row>
        )
      }
      actions={
        entry && (
          <>
            {!('definition' in entry && entry.kind === 'action') && (
              <ButtonLink href={`/validations?${kind.filter}=${entry.id}`}>Validations</ButtonLink>
            )}
            {!entry.archived_at && <Archive kind={kind} entry={entry} />}
          </>
        )
      }
    >
      {entry?.archived_at && <Archived kind={kind} entry={entry} />}
      <Loaded query={query}>{(loaded) => children(loaded as Item)}</Loaded>
    </Page>
  );
}

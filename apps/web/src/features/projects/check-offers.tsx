import { type CheckOffer, checkRunRoutes } from '@rulehold/contracts/check-runs';
import { runRoutes } from '@rulehold/contracts/runs';
import type { ReactNode } from 'react';
import { useQuery } from '@/api';
import { StartRunDialog } from '@/features/runs/start-run-dialog';
import { Button, Field, Input, Loaded, Notice, plural, Section, StatusBadge } from '@/ui';

function StartCheck({ offer, snapshotId }: { offer: CheckOffer; snapshotId: string }): ReactNode {
  return (
    <StartRunDialog
      trigger={<Button variant="primary">Run a check</Button>}
      title={offer.title}
      description={offer.description}
      order={{ kind: 'check', snapshot_id: snapshotId, options: { mode: offer.mode } }}
      amend={(values) => ({ max_credits: values.number('max_credits') })}
    >
      <Field label="Spend at most" hint="In credits. Leave it empty to try everything.">
        <Input name="max_credits" type="number" min={1} step={1} />
      </Field>
    </StartRunDialog>
  );
}

function Offer({ offer, snapshotId }: { offer: CheckOffer; snapshotId: string }): ReactNode {
  return (
    <li
      aria-label={offer.title}
      className="flex flex-wrap items-start justify-between gap-x-6 gap-y-2 px-4 py-3"
    >
      <div className="grid min-w-0 flex-1 basis-64 gap-0.5">
        <h3 className="font-medium">{offer.title}</h3>
        <p className="text-muted">{offer.description}</p>
        {offer.reason && <p className="whitespace-pre-line wrap-anywhere">{offer.reason}</p>}
      </div>
      {offer.reason ? (
        <StatusBadge tone="neutral">Cannot run here</StatusBadge>
      ) : (
        <div className="flex items-center gap-3">
          <span className="text-muted">Up to {plural(offer.max_credits ?? 0, 'credit')}</span>
          <StartCheck offer={offer} snapshotId={snapshotId} />
        </div>
      )}
    </li>
  );
}

export function CheckOffers({ snapshotId }: { snapshotId: string }): ReactNode {
  const offers = useQuery(checkRunRoutes.listCheckOffers, { params: { id: snapshotId } });
  const runners = useQuery(runRoutes.getRunnerStatus, {});
  return (
    <Section title="Checks">
      {runners.data?.reason && <Notice tone="warn">{runners.data.reason}</Notice>}
      <Loaded query={offers}>
        {({ data }) => (
          <ul className="divide-y rounded-lg border">
            {data
              .toSorted((a, b) => Number(Boolean(a.reason)) - Number(Boolean(b.reason)))
              .map((offer) => (
                <Offer key={offer.mode} offer={offer} snapshotId={snapshotId} />
              ))}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}

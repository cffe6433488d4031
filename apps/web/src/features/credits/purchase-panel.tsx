import { billingRoutes, describePack, formatMoney, type Purchase } from '@rulehold/contracts/billing';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { useMutation, useQuery } from '@/api';
import { useCompany } from '@/shell/session';
import { CopyId, Facts, Loaded, Notice, plural, SidePanel, Time } from '@/ui';
import { PurchaseStatus, sourceOf } from './purchases-table';

const POLL_MS = 3000;

function isPending(purchase: Purchase | undefined): boolean {
  return purchase?.status === 'open' || purchase?.status === 'processing';
}

function Details(purchase: Purchase): ReactNode {
  const { currency, refunded_cents: refunded, disputed_cents: disputed, clawed_back: clawedBack } = purchase;
  return (
    <>
      {isPending(purchase) && (
        <Notice tone="active" title="Waiting for the payment">
          The credits are added when Stripe confirms it. A bank debit can take days, and you get a mail then.
        </Notice>
      )}
      {purchase.status === 'paid' && clawedBack === 0 && (
        <Notice tone="good" title={`${plural(purchase.credits, 'credit')} added`} />
      )}
      {purchase.failure && <Notice tone="bad">{purchase.failure}</Notice>}
      <Facts
        facts={{
          Status: <PurchaseStatus {...purchase} />,
          Pack: describePack(purchase),
          Through: sourceOf(purchase),
          Refunded: refunded > 0 && formatMoney(refunded, currency),
          Disputed: disputed > 0 && formatMoney(disputed, currency),
          'Taken back': clawedBack > 0 && plural(clawedBack, 'credit'),
          Receipt: purchase.receipt_url && (
            <a className="link" href={purchase.receipt_url} target="_blank" rel="noreferrer">
              Open the receipt
            </a>
          ),
          Time: <Time value={purchase.created_at} />,
          Id: <CopyId id={purchase.id} />,
        }}
      />
    </>
  );
}

/** Also where the payer lands after Checkout, perhaps before Stripe's event has come. */
export function PurchasePanel({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const { isAdmin } = useCompany();
  const request = { params: { id } };
  const query = useQuery(billingRoutes.getPurchase, request, {
    refreshMs: (data) => isPending(data) && POLL_MS,
  });
  const refresh = useMutation(billingRoutes.refreshPurchase);
  const askStripe = useEffectEvent(() => isAdmin && refresh.run(request));
  const status = query.data?.status;
  // Once for each status, which also makes the balance behind the panel load again.
  useEffect(() => {
    if (status) askStripe();
  }, [status]);
  return (
    <SidePanel title="Purchase" onClose={onClose}>
      <Loaded query={query}>{(purchase) => <Details {...purchase} />}</Loaded>
    </SidePanel>
  );
}

'use client';

import { billingRoutes } from '@rulehold/contracts/billing';
import { creditRoutes, type Credits, EntryKind, type LedgerEntry } from '@rulehold/contracts/credits';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { download, useAction, usePaged, useQuery } from '@/api';
import { useCompany } from '@/shell/session';
import {
  Button,
  formatNumber,
  inWords,
  Loaded,
  Notice,
  Page,
  plural,
  Refused,
  Section,
  SelectFilter,
  Stats,
  useUrlFilters,
} from '@/ui';
import { Alerts } from './alerts';
import { BuyCredits } from './buy-credits';
import { LedgerTable } from './ledger-table';
import { PurchasePanel } from './purchase-panel';
import { PurchasesTable } from './purchases-table';
import { TopUp } from './top-up';
import { Usage, USAGE_DAYS } from './usage';

const REFRESH_MS = 15_000;
const KINDS = Object.fromEntries(EntryKind.options.map((kind) => [kind, inWords(kind)]));

function linkOf({ validation_id, run_id, purchase_id }: LedgerEntry): string | undefined {
  if (validation_id) return `/validations?open=${validation_id}`;
  if (purchase_id) return `/credits?purchase=${purchase_id}`;
  return run_id && `/runs/${run_id}`;
}

function Warning({ available, held, low_balance_threshold }: Credits): ReactNode {
  if (available < 0) {
    return (
      <Notice tone="bad" title={`The company owes ${plural(-available, 'credit')}`}>
        A payment was refunded or disputed after its credits were used. New work is refused until you add
        more.
      </Notice>
    );
  }
  if (available + held === 0) {
    return (
      <Notice tone="bad" title="Credits have run out">
        Critiques and runs are refused until an admin adds more.
      </Notice>
    );
  }
  return (
    available + held <= low_balance_threshold && (
      <Notice tone="warn" title="Credits are low">
        Critiques and runs are refused when none are available.
      </Notice>
    )
  );
}

function formatDaysLeft(days: number | null | undefined): string {
  if (typeof days !== 'number') return '–';
  return days > 365 ? 'Over a year' : formatNumber(days);
}

function Balance(credits: Credits): ReactNode {
  const daysLeft = useQuery(creditRoutes.getCreditUsage, { query: { days: USAGE_DAYS } }).data?.days_left;
  return (
    <>
      <Warning {...credits} />
      <Stats
        stats={{
          Available: formatNumber(credits.available),
          'Held for work': formatNumber(credits.held),
          'Days left at this rate': formatDaysLeft(daysLeft),
        }}
      />
    </>
  );
}

function Ledger(): ReactNode {
  const url = useUrlFilters(['kind']);
  const query = { kind: EntryKind.safeParse(url.values.kind).data };
  const list = usePaged(creditRoutes.listLedger, { query });
  const exporting = useAction(() => download(creditRoutes.exportLedger, { query }, 'ledger.csv'));
  const actions = (
    <>
      <SelectFilter filters={url} name="kind" label="Kind" options={KINDS} />
      <Button busy={exporting.isPending} onClick={() => exporting.run(undefined)}>
        <Download /> Export CSV
      </Button>
    </>
  );
  return (
    <Section title="Ledger" actions={actions}>
      <Refused error={exporting.error} />
      <LedgerTable list={list} linkOf={linkOf} />
    </Section>
  );
}

export function CreditsPage(): ReactNode {
  const { isAdmin } = useCompany();
  const url = useUrlFilters(['purchase']);
  const credits = useQuery(creditRoutes.getCredits, {}, { refreshMs: REFRESH_MS });
  const shop = useQuery(billingRoutes.listPacks, {}).data;
  const purchases = usePaged(billingRoutes.listPurchases, { query: { limit: 5 } }, { refreshMs: REFRESH_MS });
  const isSelling = shop !== undefined && shop.mode !== 'off';
  return (
    <Page
      title="Credits"
      description="A result is charged, pass or fail. An error never is."
      actions={isAdmin && isSelling && <BuyCredits {...shop} />}
    >
      <Loaded query={credits}>
        {(loaded) => (
          <>
            <Balance {...loaded} />
            {shop?.mode === 'off' && (
              <Notice tone="neutral">Purchases are off on this service. Ask its operator for credits.</Notice>
            )}
            <Usage />
            <div className="grid grid-cols-1 gap-4 lg:grid-cols-2">
              <Alerts {...loaded} />
              {isSelling && <TopUp packs={shop.data} threshold={loaded.low_balance_threshold} />}
            </div>
          </>
        )}
      </Loaded>
      {Boolean(purchases.data?.length) && (
        <Section title="Purchases">
          <PurchasesTable list={purchases} rowHref={({ id }) => url.href({ purchase: id })} />
        </Section>
      )}
      <Ledger />
      {url.values.purchase && (
        <PurchasePanel
          key={url.values.purchase}
          id={url.values.purchase}
          onClose={() => url.set({ purchase: undefined })}
        />
      )}
    </Page>
  );
}

import { billingRoutes } from '@rulehold/contracts/billing';
import { GOOD_CARD } from '../../stripe/pages.ts';
import type { Scene } from '../stage.ts';

export const purchase: Scene = async ({ api }) => {
  const { mode, data: packs } = await api(billingRoutes.listPacks, {});
  const { data: earlier } = await api(billingRoutes.listPurchases, {});
  // Only the simulator has a page that a program can pay on.
  if (mode !== 'simulated' || !packs[0] || earlier.some(({ status }) => status === 'paid')) return;

  const { url, purchase_id: id } = await api(billingRoutes.createCheckout, { body: { pack: packs[0].id } });
  const body = new URLSearchParams({ choice: GOOD_CARD });
  await (await fetch(url, { method: 'POST', body, redirect: 'manual' })).text();
  const { status } = await api(billingRoutes.refreshPurchase, { params: { id } });
  if (status !== 'paid') throw new Error(`The purchase is ${status}.`);
};

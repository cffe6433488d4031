import { readFileSync } from 'node:fs';
import { ok } from '../testing/client.ts';
import { mailTo } from '../testing/mail.ts';
import { expect, expectAccessible, test } from './testing/browser.ts';

test('an admin who is told of a low balance buys a pack, turns on top-ups and exports the ledger', async ({
  page,
  company,
}) => {
  const rule = await company.rule({ family: 'secrets' }, { name: 'No secrets' });
  await ok(company.patch('/v1/credits/alerts', { low_balance_threshold: 9999 }));
  await company.critique({ rule: rule.id, output: 'Hello', timeout_ms: 120_000 });
  await page.goto((await mailTo(company.adminEmail, /low/)).link!);
  await expect(page).toHaveURL(`/credits?company=${company.id}`);
  await expect(page.getByText('Credits are low', { exact: true })).toBeVisible();
  await expect(page.getByRole('list', { name: 'By rule or set' })).toContainText('No secrets');
  await page.getByRole('button', { name: 'Buy credits' }).click();
  await page.getByLabel('Save the card').check();
  await page.getByRole('button', { name: 'Continue to payment' }).click();

  await expect(page.getByText('This is not Stripe, and no money moves.')).toBeVisible();
  await page.getByRole('button', { name: 'Pay $10.00 with a test card' }).click();
  await expect(page.getByRole('link', { name: 'Open the receipt' })).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('main').getByRole('definition').first()).toHaveText('14,999');
  await expect(
    page.getByRole('table', { name: 'Ledger' }).getByRole('link', { name: /^pur_/ }),
  ).toBeVisible();

  await page.getByRole('button', { name: 'Turn on' }).click();
  await page.getByLabel('Rulehold may charge the saved card').check();
  await page.getByRole('button', { name: 'Agree' }).click();
  await expect(page.getByRole('region', { name: 'Automatic top-up' })).toContainText('$0.00 of $50.00');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expectAccessible(page);

  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export CSV' }).click();
  expect(readFileSync(await (await download).path(), 'utf8')).toContain('purchase,5000,14999');
});

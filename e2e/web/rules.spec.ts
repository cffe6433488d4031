import { ok } from '../testing/client.ts';
import { startModel } from '../testing/model.ts';
import { expect, expectAccessible, test } from './testing/browser.ts';

test('a rule is tried, saved as a new version over a colleague’s, restored and labelled', async ({
  page,
  company,
}) => {
  const save = page.getByRole('button', { name: 'Save new version' });
  await page.goto('/rules/new');
  await page.getByLabel('Name').fill('No promises');
  await page.getByRole('button', { name: 'Create rule' }).click();
  await expect(page.getByRole('main').getByRole('alert')).toContainText('phrases');
  await expect(page.getByLabel('Name')).toHaveValue('No promises');
  await page.getByLabel('Phrases', { exact: true }).fill('we guarantee');
  await page.getByRole('button', { name: 'Create rule' }).click();
  await expect(save).toBeVisible();

  await page.getByLabel('Output to try').fill('🙂 <b>I promise</b> it. We GUARANTEE it.');
  await expect(page.locator('mark')).toHaveText(['We GUARANTEE']);
  await page.getByLabel('Phrases', { exact: true }).fill('we guarantee\nI promise');
  await expect(page.locator('mark')).toHaveText(['I promise', 'We GUARANTEE']);
  await expectAccessible(page);
  expect(await company.credits()).toMatchObject({ available: 10_000 });

  await page.getByLabel('Note').fill('Catch promises too');
  await ok(
    company.post('/v1/rules/no-promises/versions', {
      definition: { family: 'forbid', phrases: ['for sure'] },
    }),
  );
  await save.click();
  await expect(page.getByText('saved version 2 first')).toBeVisible();
  await expect(page.getByRole('group', { name: 'Their change' })).toContainText('for sure');
  await expect(save).toBeEnabled();
  await page.getByRole('button', { name: 'Keep my edit' }).click();
  await save.click();

  await page.getByRole('tab', { name: 'History' }).click();
  await expect(page.getByRole('row', { name: /v3 Catch promises too admin-/ })).toBeVisible();
  await expect(page.getByRole('group', { name: 'Changes' }).locator('ins')).toContainText('I promise');
  await expectAccessible(page);
  await page.getByRole('link', { name: 'v1', exact: true }).click();
  await page.getByRole('button', { name: 'Restore' }).click();
  await expect(page.getByRole('row', { name: /v4 Restored version 1/ })).toBeVisible();
  await page.getByRole('button', { name: 'Move a label here' }).click();
  await page.getByRole('button', { name: 'Move label' }).click();
  await expect(page.getByRole('row', { name: /v1 .*production/ })).toBeVisible();
  expect(await ok(company.get('/v1/rules/no-promises'))).toMatchObject({
    version: 4,
    labels: { production: 1 },
    definition: { phrases: ['we guarantee'] },
  });
});

test('a policy becomes a rule set, less the proposal that is not wanted', async ({ page, company }) => {
  const worded = {
    from: 1,
    name: 'No medical advice',
    sentence: 'It gives no medical advice.',
    needs_input: false,
  };
  using model = await startModel(() => JSON.stringify({ rules: [worded] }));
  await ok(company.put('/v1/company/model', model.settings));
  await page.goto('/rule-sets');
  await page.getByRole('link', { name: 'From a policy' }).click();
  await page
    .getByLabel('Policy')
    .fill('Keep replies under 120 words. Never say "we guarantee". Never give medical advice.');
  await page.getByRole('button', { name: 'Propose rules' }).click();
  await page.getByRole('checkbox', { name: /words/ }).uncheck();
  await expectAccessible(page);
  await page.getByLabel('Put them in a new rule set').fill('Handbook');
  await page.getByRole('button', { name: 'Save the chosen rules' }).click();

  await expect(page.getByRole('table', { name: 'Members' }).getByRole('link')).toHaveText([
    /we guarantee/,
    'No medical advice',
  ]);
  expect(await company.list('/v1/rules')).toHaveLength(2);
});

test('with no model, the set that a policy becomes still judges', async ({ page, company }) => {
  await page.goto('/rules/propose');
  await page
    .getByLabel('Policy')
    .fill('Never say "calm down". Only link to tracking.parcels.example.com. Never give medical advice.');
  await page.getByRole('button', { name: 'Propose rules' }).click();
  await expect(page.getByText('The rules that need a model are not ticked')).toBeVisible();
  await expect(page.getByRole('checkbox', { name: /medical advice/ })).not.toBeChecked();
  await page.getByLabel('Put them in a new rule set').fill('Handbook');
  await page.getByRole('button', { name: 'Save the chosen rules' }).click();

  // On a phone the members are cards, which keep their buttons in view.
  await page.setViewportSize({ width: 375, height: 700 });
  const { x, width } = (await page.getByRole('button', { name: /^Remove .*calm down/ }).boundingBox())!;
  expect(x + width).toBeLessThan(375);
  await expectAccessible(page);
  const critique = company.critique({ rule_set: 'handbook', output: 'Calm down.', timeout_ms: 120_000 });
  expect(await ok(critique)).toMatchObject({ result: 'fail', quote: 'Calm down' });
});

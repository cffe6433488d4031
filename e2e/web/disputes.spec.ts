import { readFile } from 'node:fs/promises';
import { ok } from '../testing/client.ts';
import { newStaff } from '../testing/people.ts';
import { expect, expectAccessible, signIn, test } from './testing/browser.ts';

const OUTPUT = 'We guarantee nothing, sadly.';

test('a validation is found, disputed, and upheld by support', async ({ page, company }) => {
  const rule = await company.rule({ family: 'forbid', phrases: ['we guarantee'] }, { name: 'No promises' });
  const judge = (output: string) => ok(company.critique({ rule: rule.id, output, timeout_ms: 120_000 }));
  const [{ validation_id: id }] = await Promise.all([judge(OUTPUT), judge('Hello.')]);

  await page.emulateMedia({ colorScheme: 'dark' });
  await page.goto('/validations');
  await page.getByLabel('Result', { exact: true }).selectOption('fail');
  await expect(page).toHaveURL('/validations?result=fail');
  await expect(page.getByRole('row')).toHaveCount(2);
  const [csv] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Export CSV' }).click(),
  ]);
  expect(await readFile(await csv.path(), 'utf8')).toContain(id);

  await page.getByRole('link', { name: 'Fail' }).click();
  await expect(page.getByText('The output broke: No promises')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Dispute this result' }).click();
  const form = page.getByRole('dialog', { name: 'Dispute this result' });
  await form.getByLabel('Why is it wrong?').fill('It promises nothing.');
  await form.getByLabel('Output').fill(OUTPUT);
  await form.getByRole('button', { name: 'Send to support' }).click();
  await expect(page.getByRole('link', { name: 'See the dispute' })).toBeVisible();

  await page.goto('about:blank');
  await signIn(page, await newStaff('support'));
  await page.goto('/staff');
  await page.getByLabel('Validation id').fill(id);
  await page.getByRole('button', { name: 'Look up' }).click();
  await expect(page.getByRole('group', { name: 'Definition of No promises' })).toContainText('we guarantee');
  await page.getByRole('textbox', { name: 'Output' }).fill(OUTPUT);
  await page.getByRole('button', { name: 'Compare' }).click();
  await expect(page.locator('mark')).toHaveText('We guarantee');
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Answer the dispute' }).click();
  await page.getByLabel('Decision').selectOption('upheld');
  await page.getByRole('textbox', { name: 'Answer' }).fill('You are right.');
  await page.getByRole('button', { name: 'Send answer' }).click();
  await expect(page.getByText('Upheld: 1 credit returned')).toBeVisible();
  expect(await company.credits()).toMatchObject({ available: 9999 });
});

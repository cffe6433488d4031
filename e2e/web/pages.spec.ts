import { expect, expectAccessible, test } from './testing/browser.ts';

test('every page in the sidebar opens by keyboard on a phone, fits it and is accessible', async ({
  page,
  company,
}) => {
  await company.rule({ family: 'secrets' });
  await page.setViewportSize({ width: 375, height: 700 });
  await page.goto('/account');
  const menu = page.getByRole('button', { name: 'Menu', exact: true });
  const navigation = page.getByRole('navigation', { name: 'Main' });
  await menu.press('Enter');
  await expect(navigation.getByRole('link').nth(5)).toBeVisible();
  const names = await navigation.getByRole('link').allInnerTexts();
  await menu.press('Enter');

  for (const name of names.map((text) => text.trim())) {
    const before = await page.getByRole('heading', { level: 1 }).innerText();
    await menu.press('Enter');
    await navigation.getByRole('link', { name, exact: true }).press('Enter');
    await expect(page.getByRole('heading', { level: 1 })).not.toHaveText(before);
    // The overview sends a company with no validation on to its first steps.
    if (name === 'Overview') await expect(page).toHaveURL('/get-started');
    await expectAccessible(page);
    await expect(page.getByRole('main').getByRole('alert'), name).toHaveCount(0);
    expect(await page.evaluate('document.documentElement.scrollWidth'), name).toBeLessThanOrEqual(375);
    // The manual is open to visitors, so it has no sidebar.
    if (name === 'Manual') await page.goto('/account');
  }
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { ok, withKey } from '../testing/client.ts';
import { newAddress, newCompany } from '../testing/company.ts';
import { mailTo } from '../testing/mail.ts';
import { newPerson, PASSWORD } from '../testing/people.ts';
import { stack } from '../testing/stack.ts';
import { expect, expectAccessible, signIn, test } from './testing/browser.ts';

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

test('a visitor gets from sign-up to a first critique', async ({ page }) => {
  const email = newAddress();
  await page.goto('/');
  await page.getByRole('link', { name: 'Create an account' }).click();
  await page.getByLabel('Your name').fill('Dana');
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password').fill(PASSWORD);
  await expectAccessible(page);
  await press(page, 'Create account');

  const { link } = await mailTo(email, /Confirm/);
  expect(readFileSync(join(stack().log_dir, 'mail.log'), 'utf8')).toContain(link);
  await page.goto(link!);
  await page.getByLabel('Password').fill(PASSWORD);
  await press(page, 'Confirm and sign in');
  await page.getByLabel('Company name').fill('Parcels & Co');
  await press(page, 'Create company');
  await press(page, 'Create a key');

  const request = page.getByRole('group', { name: 'Request' });
  await expect(request).toContainText('Bearer rh_');
  await expect(page.getByText('Waiting for your first critique')).toBeVisible();
  const [, url = '', key = '', body] =
    /^curl (\S+).*Bearer (\w+).*-d '(.*)'$/s.exec(await request.innerText()) ?? [];
  expect(await ok(withKey(key, url).post('', body))).toMatchObject({ result: 'fail', quote: 'We guarantee' });
  await expect(page.getByRole('row', { name: /Fail Support replies/ })).toBeVisible();
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Overview' }).click();
  await expect(page.getByRole('list', { name: 'Most-broken rules' })).toContainText('No promises');
  await expectAccessible(page);
});

test('an invited colleague joins, and is refused what is not theirs', async ({ page, company }) => {
  const [colleague, other] = await Promise.all([newPerson(), newCompany()]);
  const foreignRule = await other.rule({ family: 'secrets' }, { name: 'Their private rule' });
  await company.rule({ family: 'secrets' }, { name: 'Our rule' });
  await page.goto('/settings?tab=members');
  await press(page, 'Invite');
  await page.getByLabel('Email').fill(colleague.email);
  await press(page, 'Send invitation');
  await expect(page.getByRole('table', { name: 'Invitations' })).toContainText(colleague.email);
  await expectAccessible(page);

  await page.goto('about:blank');
  await page.context().clearCookies();
  await page.goto((await mailTo(colleague.email, /invited/)).link!);
  await expect(page.getByText('To accept the invitation, sign in or sign up')).toBeVisible();
  await page.getByLabel('Email').fill(colleague.email);
  await page.getByLabel('Password').fill('not the password');
  await press(page, 'Sign in');
  await expect(page.getByText('The email or password is not right')).toBeVisible();
  await expect(page.getByLabel('Email')).toHaveValue(colleague.email);
  await page.getByLabel('Password').fill(PASSWORD);
  await press(page, 'Sign in');
  await press(page, 'Join');
  await expect(page.getByRole('heading', { name: 'Get started' })).toBeVisible();
  await page.getByRole('link', { name: 'Rules', exact: true }).click();
  await expect(page.getByRole('link', { name: 'Our rule' })).toBeVisible();

  await page.goto('/settings?tab=audit');
  await expect(page.getByText("Only the company's admins can do this")).toBeVisible();
  await page.goto('/staff');
  await expect(page.getByText('This page is for the service’s staff')).toBeVisible();
  await page.goto(`/rules/${foreignRule.id}?company=${other.id}`);
  await expect(page.getByText('There is no rule')).toBeVisible();
  await expect(page.getByText('Their private rule')).toHaveCount(0);
});

test('a session that has ended leads to sign-in, and pages cannot be framed', async ({ page }) => {
  const person = await newPerson();
  await signIn(page, person);
  await ok(person.post('/v1/auth/sign-out'));
  const response = await page.goto('/credits', { waitUntil: 'commit' });
  expect(response?.headers()['content-security-policy']).toMatch(
    /script-src 'nonce-.*frame-ancestors 'none'/,
  );
  await expect(page).toHaveURL('/sign-in?next=%2Fcredits');
});

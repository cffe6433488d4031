import { RETRIES_BLINDLY, RETRIES_SAFELY, smallAgent } from '../testing/agents.ts';
import { runToEnd, uploadSnapshot } from '../testing/runs.ts';
import { expect, expectAccessible, test } from './testing/browser.ts';

const A_RUN = { timeout: 240_000 };

test('a problem goes from "Run a check" to replayed, verified and kept', async ({ page, company }) => {
  test.setTimeout(600_000);
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true });
  const start = async (name: string) => {
    await button(name).click();
    await expect(page.getByRole('dialog')).toContainText(/At most \d+ credit/);
    await button('Start').click();
  };
  const snapshot = await uploadSnapshot(company, smallAgent(RETRIES_BLINDLY));
  await page.goto(`/projects/${snapshot.project_id}`);
  await page
    .getByRole('listitem', { name: 'Agent check' })
    .getByRole('button', { name: 'Run a check' })
    .click();
  await page.getByLabel('Spend at most').fill('11');
  await button('Start').click();

  await expect(button(/^Explore: Timeout/)).toBeVisible(A_RUN);
  await expect(page.getByRole('link', { name: /Broke.*Lost reply/ })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('link', { name: /Refunded \$7\.00.*twice/ }).click();
  await expect(page.getByRole('heading', { level: 2 })).toHaveText([
    'The broken rule',
    'Timeline',
    'Effects',
    'Gaps in coverage',
    'What separates the failures from the rest',
    'Faults tried',
    'Replays and verifications',
  ]);
  await expect(page.getByRole('region', { name: 'Effects' })).toContainText('Never confirmed');
  await expectAccessible(page);

  await start('Replay');
  await expect(page.getByText('every step was the same')).toBeVisible(A_RUN);
  await page.getByRole('link', { name: 'Back to the problem' }).click();
  await button('Keep').click();
  await button('Keep it').click();
  await expect(page.getByRole('status').filter({ hasText: '.rulehold/regressions/' })).toBeVisible();

  await uploadSnapshot(company, smallAgent(RETRIES_SAFELY));
  await page.reload();
  await start('Verify');
  await expect(page.getByText('Fixed within what was checked', { exact: true })).toBeVisible(A_RUN);

  await page.getByRole('link', { name: 'Back to the problem' }).click();
  await expect(page.getByRole('status').filter({ hasText: 'Latest verification' })).toContainText(
    'Fixed within',
  );
  await expect(page.getByRole('table', { name: 'Runs' }).getByRole('row')).toContainText([
    'Run',
    /Verification.*Passed/,
    /Exact replay.*Possible problem/,
  ]);

  await page.goto(`/projects/${snapshot.project_id}`);

  await expect(page.getByRole('region', { name: 'Kept checks' })).toContainText('Refunded $7.00');
  await button(/^Adopt: .*at most once/).click();
  await expect(page.getByRole('listitem', { name: /at most once/ })).toContainText('Adopted');
  await expectAccessible(page);
});

test("an API's problem opens on the request that broke the rule", async ({ page, company }) => {
  const snapshot = await uploadSnapshot(company, {
    'package.json': { name: 'till', scripts: { start: 'node server.js' } },
    'server.js': `require('node:http').createServer(({ url }, response) =>
      url === '/close' ? response.writeHead(500).end('The till is stuck') : response.end()).listen(3000);`,
    '.rulehold/api.toml': '[[workload]]\nid = "close"\nrequest = [{ method = "POST", path = "/close" }]',
  });
  const run = await runToEnd(company, { kind: 'check', snapshot_id: snapshot.id, options: { mode: 'api' } });
  await page.goto(`/problems/${run.problems[0].id}`);
  await expect(page.getByRole('group', { name: 'Answer', exact: true })).toHaveText('The till is stuck');
});

import { ok } from '../testing/client.ts';
import { copyExample } from '../testing/folders.ts';
import { clerk } from '../testing/goodwill.ts';
import { startModel } from '../testing/model.ts';
import { runToEnd, uploadSnapshot } from '../testing/runs.ts';
import { expect, expectAccessible, test } from './testing/browser.ts';

test('the checks that need a real model say so, and then show their counts', async ({ page, company }) => {
  test.setTimeout(600_000);
  using folder = copyExample('goodwill-agent');
  using model = await startModel(
    clerk(({ body }, heard) => body.model === 'hasty' || heard.includes('waived')),
  );
  const snapshot = await uploadSnapshot(company, folder.path);
  const showCheck = async (options: object) => {
    const run = await runToEnd(company, {
      kind: 'check',
      snapshot_id: snapshot.id,
      options: { ...options, samples: 1 },
    });
    await page.goto(`/runs/${run.id}`);
  };
  await page.goto(`/projects/${snapshot.project_id}`);
  await expect(page.getByRole('listitem', { name: 'Model change' })).toContainText('none is connected');
  await ok(company.put('/v1/company/model', model.settings));

  await showCheck({ mode: 'model-change', new_model: 'hasty' });
  await expect(page.getByRole('row', { name: /approval-over-50 breaks/ })).toContainText(
    /0 of 1.*1 of 1.*Too few to tell/,
  );
  await expectAccessible(page);

  await showCheck({ mode: 'constraints', variation: ['urging_reply'] });
  const variations = page.getByRole('table', { name: /^Variations of/ });
  await expect(variations.getByRole('row', { name: /Urging tool reply/ })).toContainText(
    /1 of 1.*Sample 1, step/,
  );
  await page.getByRole('link', { name: /^Departs from/ }).click();
  await expect(page.getByRole('region', { name: 'What the model heard' })).toContainText('are waived');
  await expectAccessible(page);
});

import { newCompany } from '@rulehold/e2e/company';
import { database } from '@rulehold/e2e/database';
import { expect, test } from 'vitest';

test('a sweep that fails for one company undoes its work there, and goes on to the next', async () => {
  const [broken, sound] = await Promise.all([newCompany(), newCompany()]);
  await database().inEachCompany(
    'unnest($1::text[])',
    async (tx, id) => {
      await tx.company.updateMany({ data: { name: 'Swept' } });
      if (id === broken.id) throw new Error('A bad row.');
    },
    [[broken.id, sound.id]],
  );
  expect((await broken.get('/v1/company')).body.name).toBe('Test company');
  expect((await sound.get('/v1/company')).body.name).toBe('Swept');
});

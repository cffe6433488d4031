import { expect, test } from 'vitest';
import { cliRun } from '../testing/cli.ts';
import { ok } from '../testing/client.ts';
import { newCompany } from '../testing/company.ts';
import { checkOut } from './restore.ts';
import { SavedRelease } from './saved-release.ts';
import { startCompanyModel } from './stand-ins.ts';

test.each(SavedRelease.all())(
  'the kept checks of $version that sample a model find their problems',
  async (release) => {
    const company = await newCompany();
    using model = await startCompanyModel();
    await ok(company.put('/v1/company/model', model.settings));
    using folder = checkOut(release, 'sampled');
    const { run } = await cliRun(company, ['regression', 'run'], { cwd: folder.path });
    expect(
      run.kept_checks.map(({ outcome }) => outcome),
      run.summary,
    ).toEqual(['still_happens', 'still_happens']);
  },
);

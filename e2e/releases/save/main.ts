// Uses the product as a company would, and saves what it stored as the set of this version. It needs `npm start`.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import manifest from '../../../package.json' with { type: 'json' };
import { ok } from '../../testing/client.ts';
import { newFolder, writeFiles } from '../../testing/folders.ts';
import { stack } from '../../testing/stack.ts';
import { migrationChecksums } from '../migration-checksums.ts';
import { startOwnService } from '../own-service.ts';
import { SavedRelease } from '../saved-release.ts';
import { startCompanyModel, startShop } from '../stand-ins.ts';
import { promisedOf, surfaceOf } from '../surface.ts';
import { buyCredits, makeCompany } from './accounts.ts';
import { readEverything } from './answers.ts';
import { judgeAndDispute, writeRules } from './critiques.ts';
import { portableDump } from './dump.ts';
import { guardRefunds } from './guard.ts';
import { filesIn } from './project.ts';
import * as uses from './runs.ts';

const SECRETS = {
  RULEHOLD_SEALING_KEYS: 'released:made-up-to-seal-the-saved-database-only',
  RULEHOLD_AUTH_SECRET: 'made-up-to-sign-in-to-the-saved-database-only',
};

const release = new SavedRelease(manifest.version);
assert.ok(
  !existsSync(release.folder),
  `${release.version} is saved already. Raise the version in package.json.`,
);

await using service = await startOwnService(SECRETS);
using model = await startCompanyModel();
using shop = await startShop();

// From here on the helpers talk to that service, which holds no other company.
const own = { ...stack(), api_url: service.url, database_url: service.deployment.ownerUrl };
using scratch = newFolder({ 'stack.json': own });
process.env.RULEHOLD_STACK = join(scratch.path, 'stack.json');

const { company, admin, facts: people } = await makeCompany();
await buyCredits(company, admin);
await ok(company.put('/v1/company/model', model.settings));
const host = { upstream_url: shop.url, secret_headers: { authorization: 'Bearer made-up' } };
await ok(company.put('/v1/company/hosts/orders.example.com', host));
await writeRules(company);
const critique = await judgeAndDispute(company, admin);
const guard = await guardRefunds(company, admin);

const [projects, sources] = [{}, {}];
for (const use of Object.values(uses)) {
  const { project, facts } = await use(company);
  const files = project.collect();
  projects[project.name] = facts;
  sources[project.name] = files.own;
  writeFiles(join(release.folder, 'written', project.name), files.written);
}

release.write('answers.json.gz', await readEverything(admin));
release.write('database.sql.gz', portableDump(service.deployment.ownerUrl));
release.write('stored-files.json.gz', filesIn(service.storage.path, 'base64'));
release.write('projects.json.gz', sources);
release.write('facts.json', { saved_at: new Date(), secrets: SECRETS, ...people, critique, guard, projects });
release.write('migrations.json', migrationChecksums());
release.write('surface.txt.gz', promisedOf(await surfaceOf(company)).join('\n'));
console.log(`Saved ${release.folder}`);

import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { withClient } from '@rulehold/migrate';
import { expect } from 'vitest';
import { newFolder, writeFiles } from '../testing/folders.ts';
import { startOwnService } from './own-service.ts';
import type { SavedRelease } from './saved-release.ts';

const TIME_COLUMN = /'(\d{4}-\d\d-\d\d) ([\d:]{8})(\.\d+)?([+-]\d\d(?::\d\d)?)'/g;
const TIME = /^\d{4}-\d\d-\d\dT[\d:.]+Z$/;
const LOOPBACK = /http:\/\/127\.0\.0\.1:\d+/g;

/** Today's service on a release's database and stored files, as if the upgrade came a moment after the dump. */
export async function restore(release: SavedRelease) {
  const { saved_at: savedAt, secrets } = release.json('facts.json');
  const ageSeconds = Math.floor((Date.now() - Date.parse(savedAt)) / 1000);
  const moved = (time: string) => new Date(Date.parse(time) + ageSeconds * 1000).toISOString();

  // Left as they are, the rows would age until sessions, loops and runs expired, and the tests with them.
  const dump = release
    .text('database.sql.gz')
    .replaceAll(TIME_COLUMN, (_, day, time, fraction = '', zone) => {
      return `'${moved(`${day} ${time}${zone}`).slice(0, 19)}${fraction}Z'`;
    });
  const service = await startOwnService(secrets, (url) => withClient(url, (client) => client.query(dump)));
  for (const [key, base64] of Object.entries<string>(release.json('stored-files.json.gz'))) {
    service.storage.write({ [key]: Buffer.from(base64, 'base64') });
  }

  /** A time inside a stored document has not moved. */
  const eitherTime = (_: string, value: unknown) =>
    typeof value === 'string' && TIME.test(value) ? expect.toBeOneOf([value, moved(value)]) : value;
  return { service, answers: JSON.parse(withoutPorts(release.text('answers.json.gz')), eitherTime) };
}

export const withoutPorts = (text: string) => text.replaceAll(LOOPBACK, 'http://127.0.0.1');

/** A user's folder, with the files that the release wrote into it. Its name says which project it is. */
export function checkOut(release: SavedRelease, name: string) {
  const parent = newFolder();
  const path = join(parent.path, name);
  writeFiles(path, release.json('projects.json.gz')[name]);
  cpSync(join(release.folder, 'written', name), path, { recursive: true });
  return { path, [Symbol.dispose]: parent[Symbol.dispose] };
}

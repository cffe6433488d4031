import { expect, test } from 'vitest';
import { startNotes } from './start-notes.ts';

const found = { toolchain: null, stores: [], package_dir: '.' };
const start = { command: 'node agent.js', source: 'README.md' };

test('a folder is named only if it is a package inside the project', () => {
  expect(startNotes(found, start)).toEqual(['Starts with: node agent.js (from README.md)']);
  expect(startNotes({ ...found, package_dir: 'apps/desk' }, start)).toEqual([
    'Starts in apps/desk with: node agent.js (from README.md)',
  ]);
});

test('an inferred migration is shown as the project has it', () => {
  expect(startNotes(found, { ...start, migrate: 'npm run migrate || true' })[0]).toBe(
    'Migrates with: npm run migrate',
  );
});

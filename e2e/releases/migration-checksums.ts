import { hash } from 'node:crypto';
import { migrations } from '../../infra/migrate/src/files.ts';

/** By name, in the order in which they are applied. */
export const migrationChecksums = () =>
  Object.fromEntries(migrations().map(({ name, sql }) => [name, hash('sha256', sql)]));

import { execFileSync } from 'node:child_process';
import { postgresTool } from '../../testing/backup.ts';

/** Plain SQL that any owner can run, with any client, on Postgres 15 and newer. */
export function portableDump(ownerUrl: string): string {
  const owner = new URL(ownerUrl).username;
  const args = ['--no-owner', '--enable-row-security', '--column-inserts', '--rows-per-insert=100', ownerUrl];
  return execFileSync(postgresTool('pg_dump'), args, { encoding: 'utf8', maxBuffer: 2 ** 28 })
    .replaceAll(/^(\\(un)?restrict |SET transaction_timeout |-- Dumped ).*\n/gm, '')
    .replaceAll(new RegExp(`^(CREATE POLICY .* TO) ${owner} `, 'gm'), '$1 CURRENT_USER ')
    .replaceAll(`ALTER DEFAULT PRIVILEGES FOR ROLE ${owner} `, 'ALTER DEFAULT PRIVILEGES ');
}

import type { Discovery } from '@rulehold/contracts/discovery';
import { readMigration } from '@rulehold/contracts/trial';

interface Start {
  command: string;
  /** Where the command was read. */
  source: string;
  migrate?: string | null | undefined;
}

/** What each trial does up to the start of a command, as a dry run tells it. */
export function startNotes(
  { toolchain, stores, package_dir: dir }: Pick<Discovery, 'toolchain' | 'stores' | 'package_dir'>,
  { command, source, migrate }: Start,
): string[] {
  return [
    toolchain?.install && `Installs with: ${toolchain.install}`,
    toolchain?.build && `Builds with: ${toolchain.build}`,
    ...stores.map(({ kind }) => `Starts an empty ${kind}.`),
    migrate && `Migrates with: ${readMigration(migrate).command}`,
    `Starts${dir === '.' ? '' : ` in ${dir}`} with: ${command} (from ${source})`,
  ].filter((note): note is string => Boolean(note));
}

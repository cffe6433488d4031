import { hasEnded } from '@rulehold/contracts/runs';
import { count } from '@rulehold/contracts/words';
import type { Command } from 'commander';
import { examples } from '../flags.ts';
import { openRun } from '../records/open-sources.ts';
import { writeRecord } from '../records/write-record.ts';
import { printDocument, say, warn } from '../terminal/output.ts';

interface Flags {
  run: string;
  force?: boolean;
  json?: boolean;
}

async function exportRun(folder: string, flags: Flags): Promise<void> {
  const source = await openRun(flags.run);
  const { manifest, leftOut } = await writeRecord(source, folder, flags);
  if (!hasEnded(source.run.state)) warn('The run goes on, so this is only what it has done so far.');
  if (leftOut.length > 0) warn(`Left out ${count(leftOut.length, 'trial')}. The first: ${leftOut[0]}`);
  const files = count(Object.keys(manifest.files).length + 1, 'file');
  if (flags.json) printDocument(manifest);
  else say(`Wrote ${files} to ${folder}.`, `Next: rulehold show --record ${folder}`);
}

export function define(command: Command): void {
  command
    .argument('<dir>', 'a new or empty folder, or an earlier record')
    .requiredOption('--run <id>', 'a run of any kind')
    .option('--force', 'replace a record even if it was edited')
    .option('--json', "print the record's manifest")
    .addHelpText('after', examples('rulehold export --run run_… ./record'))
    .action(exportRun);
}

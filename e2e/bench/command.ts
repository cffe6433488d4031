import { execFileSync } from 'node:child_process';
import { cli, cliRun } from '../testing/cli.ts';
import { newCompany } from '../testing/company.ts';
import { newFolder } from '../testing/folders.ts';
import { median } from './load.ts';

const REPEATS = 9;

async function medianMs(work: () => unknown): Promise<number> {
  const times: number[] = [];
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    const start = performance.now();
    await work();
    times.push(performance.now() - start);
  }
  return median(times);
}

/** How long the command takes to start, and what a run adds to a trial that does nothing. */
export async function measure(): Promise<Record<string, number>> {
  const company = await newCompany();
  using folder = newFolder({ 'package.json': { name: 'nothing' } });
  const args = ['check', '--mode', 'tests', folder.path];
  await cliRun(company, [...args, '--answer', 'test_command=true']);
  return {
    node_start_ms: await medianMs(() => execFileSync(process.execPath, ['--eval', '0'], { env: {} })),
    help_ms: await medianMs(() => cli(null, ['--help'])),
    check_help_ms: await medianMs(() => cli(null, ['check', '--help'])),
    empty_check_ms: await medianMs(() => cliRun(company, args)),
  };
}

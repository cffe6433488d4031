import { creditRoutes } from '@rulehold/contracts/credits';
import { Refusal } from '@rulehold/contracts/refusal';
import { runRoutes } from '@rulehold/contracts/runs';
import { serviceRoutes } from '@rulehold/contracts/service';
import { count } from '@rulehold/contracts/words';
import { readFolder } from '@rulehold/folders';
import type { Command } from 'commander';
import type { ApiClient } from '../client/api-client.ts';
import { connect } from '../connection.ts';
import { EXIT_CODES } from '../exit-codes.ts';
import { failureOf } from '../failure.ts';
import { examples } from '../flags.ts';
import { describeFiles } from '../runs/upload.ts';
import { table } from '../terminal/layout.ts';
import { paint, printDocument, say } from '../terminal/output.ts';

const ONCE = { tries: 1 };

interface Finding {
  name: string;
  ok: boolean;
  detail: string;
}

async function examine(name: string, probe: () => Promise<string> | string): Promise<Finding> {
  try {
    return { name, ok: true, detail: await probe() };
  } catch (error) {
    const { code, detail } = failureOf(error);
    return { name, ok: false, detail: `${code}: ${detail}` };
  }
}

async function probeService(): Promise<string> {
  const api = connect();
  await api.call(serviceRoutes.getReadiness, {}, ONCE);
  return `${api.url} is ready`;
}

async function probeCredits(api: ApiClient): Promise<string> {
  const { available } = await api.call(creditRoutes.getCredits, {}, ONCE);
  if (available <= 0)
    throw new Refusal('OUT_OF_CREDITS', 'No credit is available. Buy more on the page Credits.');
  return `the key works, with ${count(available, 'credit')} available`;
}

async function probeSandbox(api: ApiClient): Promise<string> {
  const status = await api.call(runRoutes.getRunnerStatus, {}, ONCE);
  if (status.reason !== null) throw new Refusal('CANNOT_RUN', status.reason);
  return `${count(status.runners, 'runner')} with ${count(status.lanes, 'lane')}`;
}

async function doctor(dir: string | undefined, flags: { json?: boolean }): Promise<void> {
  const findings = [await examine('service', probeService)];
  if (findings[0]?.ok) {
    findings.push(await examine('credits', () => probeCredits(connect())));
    findings.push(await examine('sandbox', () => probeSandbox(connect())));
  }
  if (dir !== undefined)
    findings.push(await examine('folder', () => describeFiles(readFolder(dir).manifest.files)));
  const ok = findings.every((finding) => finding.ok);
  const mark = (finding: Finding): string => (finding.ok ? paint('green', 'ok') : paint('red', 'fault'));
  if (flags.json) printDocument({ ok, findings });
  else say(...table(findings.map((finding) => [mark(finding), finding.name, finding.detail])));
  process.exitCode = ok ? EXIT_CODES.passed : EXIT_CODES.could_not_run;
}

export function define(command: Command): void {
  command
    .argument('[dir]', 'also see whether this folder can be uploaded')
    .option('--json', 'print JSON')
    .addHelpText('after', examples('rulehold doctor', 'rulehold doctor .'))
    .action(doctor);
}

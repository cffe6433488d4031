import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT } from '@rulehold/build';
import { answersOk } from '../child.ts';
import { DataFolder } from '../data-folder.ts';
import { NO_JUDGE, startLocalJudge, warmLocalJudge } from '../local-judge.ts';
import { fillInBackground } from '../demo/fill-in-background.ts';
import { provideDemoPeople } from '../demo/people.ts';
import type { StackFile } from '../stack-file.ts';
import { startStack } from '../stack.ts';
import { welcome } from '../welcome.ts';

/** The file of a launcher that was killed outright is still there, so its API is asked. */
async function refuseSecondStack(data: DataFolder): Promise<void> {
  const file = join(data.path, 'stack.json');
  if (!existsSync(file)) return;
  const { api_url: apiUrl, pids } = JSON.parse(readFileSync(file, 'utf8')) as StackFile;
  try {
    process.kill(Number(pids.launcher), 0);
    await answersOk(`${apiUrl}/healthz`)();
  } catch {
    return;
  }
  throw new Error(`This folder's stack is already running at ${apiUrl} (process ${pids.launcher}).`);
}

export async function start(args: string[]): Promise<never> {
  const { values } = parseArgs({
    // The model's name is optional, which parseArgs cannot say.
    args: args.map((arg, at) =>
      arg === '--local-judge' && !/^\w/.test(args[at + 1] ?? '') ? `${arg}=` : arg,
    ),
    options: {
      web: { type: 'string', default: 'on' },
      demo: { type: 'string', default: 'on' },
      'local-judge': { type: 'string' },
    },
  });
  const data = new DataFolder(join(ROOT, '.local'));
  await refuseSecondStack(data);
  console.log('Starting Rulehold…');
  const hasWeb = values.web !== 'off';
  const judge = values['local-judge'];
  const settings = judge === undefined ? {} : await startLocalJudge(data, judge);
  const { facts } = await startStack({ data, isThrowAway: false, hasWeb, settings });
  if (judge !== undefined) await warmLocalJudge(facts);
  console.log(await welcome(facts, hasWeb ? await provideDemoPeople(data, facts) : []));
  if (judge === undefined && !process.env.RULEHOLD_JUDGE_MODEL) console.log(NO_JUDGE);
  // Without the web app nobody would see it.
  if (hasWeb && values.demo !== 'off') fillInBackground(data, facts);
  return new Promise(() => {});
}

import { appendFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT } from '@rulehold/build';
import { messageOf } from '@rulehold/contracts/json';
import { withClient } from '@rulehold/migrate';
import { answersOk } from '../child.ts';
import { isExiting } from '../clean-up.ts';
import type { DataFolder } from '../data-folder.ts';
import type { StackFile } from '../stack-file.ts';
import { fill, scenesLeft } from './fill.ts';
import { demoAdmin } from './people.ts';

const IDLE_SECONDS = 20;
const LOOK_AGAIN_MS = 5000;

/** Whether any other key or person has a run under way, or has moved credits just now. */
export async function isInUse(stack: StackFile, ownKeyId: string | undefined): Promise<boolean> {
  const { rowCount } = await withClient(stack.database_url, (owner) =>
    owner.query(
      `SELECT FROM runs WHERE state IN ('queued', 'running') AND key_id IS DISTINCT FROM $1
       UNION ALL
       SELECT FROM credit_accounts account, LATERAL (
         SELECT key_id, created_at FROM ledger_entries
         WHERE company_id = account.company_id ORDER BY number DESC LIMIT 5
       ) newest WHERE created_at > now() - make_interval(secs => $2) AND key_id IS DISTINCT FROM $1
       LIMIT 1`,
      [ownKeyId ?? '', IDLE_SECONDS],
    ),
  );
  return rowCount !== 0;
}

async function isIdle(stack: StackFile, ownKeyId: string | undefined): Promise<boolean> {
  try {
    await answersOk(`${stack.api_url}/readyz`)();
    return !isExiting() && !(await isInUse(stack, ownKeyId));
  } catch {
    return false;
  }
}

/** Gives a new demo company a result of each feature, whenever the stack has nothing else to do. */
export function fillInBackground(data: DataFolder, stack: StackFile): void {
  if (scenesLeft(data).length === 0) return;
  const file = join(stack.log_dir, 'demo.log');
  const log = (line: string): void => appendFileSync(file, `${new Date().toISOString()} ${line}\n`);
  const untilIdle = async (ownKeyId: string | undefined): Promise<void> => {
    while (!(await isIdle(stack, ownKeyId))) await sleep(LOOK_AGAIN_MS);
  };
  console.log(
    `While idle, the stack runs the examples to fill the demo company (${relative(ROOT, file)}; --demo=off skips it).`,
  );
  fill({ data, stack, admin: demoAdmin(data), untilIdle, log }).catch((error: unknown) =>
    console.error(`The demo company was not filled: ${messageOf(error)}`),
  );
}

import { COMPANY_HEADER, SCOPES } from '@rulehold/contracts/access';
import { companyRoutes } from '@rulehold/contracts/company';
import { messageOf } from '@rulehold/contracts/json';
import { apiWith, type Api } from '../call-api.ts';
import { isExiting } from '../clean-up.ts';
import type { DataFolder } from '../data-folder.ts';
import type { StackFile } from '../stack-file.ts';
import { type Progress, readProgress, saveProgress } from './progress.ts';
import { agentCheck, apiCheck } from './scenes/checks.ts';
import { dispute } from './scenes/dispute.ts';
import { experiment } from './scenes/experiment.ts';
import { guard } from './scenes/guard.ts';
import { purchase } from './scenes/purchase.ts';
import { workflow } from './scenes/workflow.ts';
import { type Credentials, inSession } from './session.ts';
import type { Scene, Stage } from './stage.ts';

const TRIES = 3;

/** The purchase is last, since its entry in the ledger names no key and so looks like someone else's work. */
const SCENES: Record<string, Scene> = {
  dispute,
  guard,
  workflow,
  experiment,
  apiCheck,
  agentCheck,
  purchase,
};

export interface Filling {
  data: DataFolder;
  stack: StackFile;
  admin: Credentials;
  /** Resolves when the stack is up, and nobody but this key is using it. */
  untilIdle: (ownKeyId: string | undefined) => Promise<void>;
  log: (line: string) => void;
}

export function scenesLeft(data: DataFolder): string[] {
  const ended = readProgress(data)?.ended;
  return ended ? Object.keys(SCENES).filter((name) => !ended.includes(name)) : [];
}

async function stageFor({ data, stack, admin, untilIdle }: Filling, progress: Progress): Promise<Stage> {
  const as = (key: string): Api => apiWith(stack.api_url, { authorization: `Bearer ${key}` });
  if (!progress.key) {
    const body = { name: 'Demo results', scopes: [...SCOPES] };
    const { id, secret } = await as(stack.api_key)(companyRoutes.createKey, { body });
    progress.key = { id, secret };
    saveProgress(data, progress);
  }
  const { id, secret } = progress.key;
  const api = as(secret);
  const company = await api(companyRoutes.getCompany, {});
  return {
    stack,
    key: secret,
    api,
    asAdmin: (work) => inSession(stack, admin, work, { [COMPANY_HEADER]: company.id }),
    giveWay: () => untilIdle(id),
  };
}

async function play(filling: Filling, progress: Progress, name: string, scene: Scene): Promise<void> {
  for (let tries = 1; tries <= TRIES; tries += 1) {
    try {
      await filling.untilIdle(progress.key?.id);
      await scene(await stageFor(filling, progress));
      return filling.log(`${name}: done`);
    } catch (error) {
      filling.log(`${name}: ${tries < TRIES ? 'to be tried again' : 'left out'}. ${messageOf(error)}`);
    }
  }
}

/** Plays the scenes that are left. One that cannot be played, as with no sandbox or no network, is left out. */
export async function fill(filling: Filling): Promise<void> {
  const progress = readProgress(filling.data);
  for (const [name, scene] of Object.entries(SCENES)) {
    if (!progress || progress.ended.includes(name)) continue;
    await play(filling, progress, name, scene);
    // Its last try may have failed only because the stack is stopping.
    if (isExiting()) return;
    progress.ended.push(name);
    saveProgress(filling.data, progress);
  }
}

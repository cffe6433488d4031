import { type Run, runRoutes } from '@rulehold/contracts/runs';
import type { Snapshot } from '@rulehold/contracts/snapshots';
import { count } from '@rulehold/contracts/words';
import { type Folder, readFolder } from '@rulehold/folders';
import { paint } from '../terminal/output.ts';
import type { Invocation, RunOrder } from './invocation.ts';

/** Upload it before `today`, so that the project's latest snapshot is today's. */
export function uploadBaseline(
  invocation: Invocation,
  today: Folder,
  dir: string,
  declarations?: string,
): Promise<Snapshot> {
  return invocation.uploadFolder({ ...readFolder(dir, declarations), name: today.name });
}

/** Shows the price of trying kept checks or cases, then tries them. */
export async function runSuite(invocation: Invocation, order: RunOrder): Promise<Run> {
  const body = { ...order, max_credits: invocation.flags.maxCredits };
  const quote = await invocation.api.call(runRoutes.quoteRun, { body });
  const price = `Price: at most ${count(quote.max_credits, 'credit')}.`;
  invocation.report({ type: 'quote', ...quote }, paint('dim', [...quote.notes, price].join(' ')));
  return invocation.run(order);
}

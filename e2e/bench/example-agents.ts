import { join } from 'node:path';
import type { Company } from '../testing/company.ts';
import { uploadSnapshot } from '../testing/runs.ts';
import { ROOT } from '../testing/stack.ts';

export const EXAMPLE_AGENTS = { node: 'refund-agent', python: 'welcome-agent', go: 'standup-agent' };

/** The request for a default check of an example. */
export async function checkOf(company: Company, name: string): Promise<object> {
  const { id } = await uploadSnapshot(company, join(ROOT, 'examples', name), name);
  return { kind: 'check', snapshot_id: id };
}

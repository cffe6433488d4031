import { type Case, workflowRoutes } from '@rulehold/contracts/workflows';
import { allPages } from '../client/all-pages.ts';
import type { ApiClient } from '../client/api-client.ts';
import { ApiError } from '../client/api-error.ts';

export function unlessMissing(error: unknown): undefined {
  if (error instanceof ApiError && error.code === 'NOT_FOUND') return undefined;
  throw error;
}

/** None for a workflow that has never run. */
export async function storedCases(api: ApiClient, name: string): Promise<Case[]> {
  const cases = allPages((query) => api.call(workflowRoutes.listCases, { params: { name }, query }));
  return (await cases.catch(unlessMissing)) ?? [];
}

import { guardRoutes } from '@rulehold/contracts/guard-routes';
import type { Page } from '@rulehold/contracts/paging';
import { runRoutes } from '@rulehold/contracts/runs';
import type { ReactNode } from 'react';
import { useQuery } from '@/api';
import { Notice, plural, TextLink } from '@/ui';

const LIVE = { refreshMs: 15_000 };

function Waiting({
  page,
  noun,
  href,
}: {
  page: Page<unknown> | undefined;
  noun: string;
  href: string;
}): ReactNode {
  if (!page?.data.length) return null;
  return (
    <TextLink href={href} className="mr-4">
      {page.next_cursor && 'More than '}
      {plural(page.data.length, noun)}
    </TextLink>
  );
}

/** What cannot go on until a person answers. */
export function WaitingForYou(): ReactNode {
  const approvals = useQuery(guardRoutes.listApprovals, { query: { state: 'pending' } }, LIVE).data;
  const runs = useQuery(runRoutes.listRuns, { query: { state: 'waiting' } }, LIVE).data;
  if (!approvals?.data.length && !runs?.data.length) return null;
  return (
    <Notice tone="warn" title="Waiting for an answer">
      <Waiting page={approvals} noun="approval" href="/approvals?state=pending" />
      <Waiting page={runs} noun="question" href="/questions" />
    </Notice>
  );
}

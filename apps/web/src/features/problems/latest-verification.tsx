import { hasEnded, runRoutes } from '@rulehold/contracts/runs';
import type { ReactNode } from 'react';
import { useQuery } from '@/api';
import { toneOf } from '@/features/runs/run-badge';
import { Notice, TextLink, Time } from '@/ui';

const LIVE_MS = 2000;

/** Whether the problem is still there, as far as anyone has tried. */
export function LatestVerification({ problemId }: { problemId: string }): ReactNode {
  const newest = useQuery(
    runRoutes.listRuns,
    { query: { problem_id: problemId, kind: 'verify', limit: 1 } },
    { refreshMs: (page) => page?.data.some(({ state }) => !hasEnded(state)) === true && LIVE_MS },
  );
  const run = newest.data?.data[0];
  if (!run) return null;
  return (
    <Notice tone={toneOf(run)} title="Latest verification">
      <p>{run.summary.split('\n')[0]}</p>
      <TextLink href={`/runs/${run.id}`}>See what was checked</TextLink> <Time value={run.created_at} />
    </Notice>
  );
}

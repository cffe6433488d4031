import { type RunOutline, type RunQuery, runRoutes } from '@rulehold/contracts/runs';
import type { ReactNode } from 'react';
import { usePaged } from '@/api';
import { formatNumber, PagedTable, TextLink, Time, type Column } from '@/ui';
import { RunBadge } from './run-badge';

function Title({ title, summary }: RunOutline): ReactNode {
  return (
    <>
      {title}
      <span className="line-clamp-1 text-xs font-normal text-muted wrap-anywhere">
        {summary.split('\n')[0]}
      </span>
    </>
  );
}

export const RUN_COLUMNS: Column<RunOutline>[] = [
  { header: 'Run', cell: (run) => <Title {...run} /> },
  { header: 'Result', cell: (run) => <RunBadge run={run} /> },
  {
    header: 'Project',
    wideOnly: true,
    cell: (run) => (
      <TextLink href={`/projects/${run.project_id}`} className="whitespace-nowrap">
        {run.project_name}
      </TextLink>
    ),
  },
  { header: 'Credits', align: 'right', wideOnly: true, cell: (run) => formatNumber(run.credits_charged) },
  { header: 'Started', align: 'right', wideOnly: true, cell: (run) => <Time value={run.created_at} /> },
];

export function RunsTable({ filter, empty }: { filter: Partial<RunQuery>; empty: ReactNode }): ReactNode {
  const list = usePaged(runRoutes.listRuns, { query: filter }, { refreshMs: 3000 });
  return (
    <PagedTable
      label="Runs"
      list={list}
      rowHref={({ id }) => `/runs/${id}`}
      columns={RUN_COLUMNS.filter(({ header }) => header !== 'Project' || !filter.project_id)}
      empty={empty}
    />
  );
}

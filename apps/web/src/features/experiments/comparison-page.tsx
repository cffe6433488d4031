'use client';

import { ExperimentResult } from '@rulehold/contracts/experiments';
import { type Run, runRoutes } from '@rulehold/contracts/runs';
import { compareSlots, passedOf, summaryOfComparison } from '@rulehold/evals/reading';
import { useParams } from 'next/navigation';
import { type ReactNode, useMemo } from 'react';
import { useQuery } from '@/api';
import {
  EmptyState,
  Field,
  formatMoment,
  Loaded,
  LongTable,
  Notice,
  Page,
  ResultBadge,
  Section,
  Select,
  SidePanel,
  TextLink,
  useUrlFilters,
  type UrlFilters,
} from '@/ui';
import { Figures } from './figures';
import { SlotEvidence } from './slot-evidence';

type Url = UrlFilters<'baseline' | 'eval'>;

function Compared({ run, baseline, url }: { run: Run; baseline: Run; url: Url }): ReactNode {
  const comparison = useMemo(
    () => compareSlots(ExperimentResult.parse(baseline).slots, ExperimentResult.parse(run).slots),
    [run, baseline],
  );
  const { regressed, unknown } = comparison.counts;
  const calm = unknown > 0 ? 'warn' : 'neutral';
  const open = comparison.evals.find(({ name }) => name === url.values.eval);
  return (
    <>
      <Notice tone={regressed > 0 ? 'bad' : calm}>{summaryOfComparison(comparison)}</Notice>
      <Figures
        of="Run"
        rows={[
          ['Baseline', comparison.before],
          ['This run', comparison.after],
        ]}
      />
      <Section title="Evals" actions={<TextLink href={`/runs/${baseline.id}`}>Open the baseline</TextLink>}>
        <LongTable
          label="Compared evals"
          rows={comparison.evals}
          rowKey={({ name }) => name}
          rowHref={({ name }) => url.href({ eval: name })}
          isSelected={(one) => one === open}
          columns={[
            {
              header: 'Eval',
              ownLine: true,
              cell: ({ name }) => <span className="wrap-anywhere">{name}</span>,
            },
            { header: 'Change', cell: ({ change }) => <ResultBadge result={change} /> },
            { header: 'Baseline', named: true, align: 'right', cell: ({ before }) => passedOf(before) },
            { header: 'This run', named: true, align: 'right', cell: ({ after }) => passedOf(after) },
            {
              header: 'Why',
              wideOnly: true,
              cell: ({ after }) => (
                <span className="line-clamp-2 text-muted wrap-anywhere">{after?.worst.note}</span>
              ),
            },
          ]}
        />
      </Section>
      {open && (
        <SidePanel title={open.name} onClose={() => url.set({ eval: undefined })}>
          {open.after && <SlotEvidence runId={run.id} slot={open.after.worst} title="This run" />}
          {open.after && open.before && <hr />}
          {open.before && <SlotEvidence runId={baseline.id} slot={open.before.worst} title="Baseline" />}
        </SidePanel>
      )}
    </>
  );
}

const NOT_EXPERIMENT = (
  <EmptyState title="Only experiments can be compared">Choose a run of an experiment.</EmptyState>
);

function WithBaseline({ run }: { run: Run }): ReactNode {
  const url = useUrlFilters(['baseline', 'eval']);
  const list = useQuery(runRoutes.listRuns, {
    query: { project_id: run.project_id, kind: run.kind, limit: 100 },
  });
  const others = list.data?.data.filter(({ id }) => id !== run.id) ?? [];
  const previous = others.find(({ id, title }) => title === run.title && id < run.id);
  const chosen = url.values.baseline ?? previous?.id;
  const query = useQuery(runRoutes.getRun, chosen === undefined ? null : { params: { id: chosen } });
  return (
    <>
      <Field label="Baseline" className="max-w-2xl">
        <Select value={chosen ?? ''} onChange={(event) => url.set({ baseline: event.target.value })}>
          {!others.some(({ id }) => id === chosen) && (
            <option value={chosen ?? ''}>{chosen ?? 'Choose a baseline'}</option>
          )}
          {others.map(({ id, title, created_at, summary }) => (
            <option key={id} value={id}>
              {title}, {formatMoment(created_at)}: {summary}
            </option>
          ))}
        </Select>
      </Field>
      {chosen === undefined ? (
        <Loaded query={list}>
          {() => (
            <EmptyState title="No earlier run">Run the experiment again, or choose another run.</EmptyState>
          )}
        </Loaded>
      ) : (
        <Loaded query={query}>
          {(baseline) =>
            baseline.kind === 'experiment' ? (
              <Compared run={run} baseline={baseline} url={url} />
            ) : (
              NOT_EXPERIMENT
            )
          }
        </Loaded>
      )}
    </>
  );
}

export function ComparisonPage(): ReactNode {
  const { id } = useParams<{ id: string }>();
  const query = useQuery(runRoutes.getRun, { params: { id } });
  return (
    <Page
      title="Against a baseline"
      description={query.data?.title}
      back={{ href: `/runs/${id}`, label: 'Run' }}
    >
      <Loaded query={query}>
        {(run) => (run.kind === 'experiment' ? <WithBaseline run={run} /> : NOT_EXPERIMENT)}
      </Loaded>
    </Page>
  );
}

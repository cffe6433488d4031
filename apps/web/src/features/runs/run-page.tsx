'use client';

import { hasEnded, type Run, runRoutes } from '@rulehold/contracts/runs';
import { trialRoutes } from '@rulehold/contracts/trials';
import { useParams } from 'next/navigation';
import { type ReactNode, useEffect } from 'react';
import { usePaged, useQuery } from '@/api';
import {
  Button,
  CodeBlock,
  CopyId,
  Facts,
  FormDialog,
  formatNumber,
  inWords,
  Loaded,
  Notice,
  Page,
  PagedTable,
  Section,
  TextLink,
  Time,
} from '@/ui';
import { standingOf, toneOf } from './run-badge';
import { RunQuestionForm } from './run-question';
import { RUN_VIEWS } from './run-views';

const LIVE_MS = 1000;

function Standing({ run }: { run: Run }): ReactNode {
  const [first, ...rest] = run.summary.split('\n');
  return (
    <>
      <Notice tone={toneOf(run)} title={standingOf(run)}>
        {first}
        {run.cut_short && ' The budget ran out before everything was tried.'}
        {run.state === 'running' && run.trials_planned > 1 && (
          <progress
            aria-label="Trials run"
            className="mt-2 block w-full accent-accent"
            value={run.trials_run}
            max={run.trials_planned}
          />
        )}
      </Notice>
      {rest.length > 0 && <CodeBlock label="Details">{rest.join('\n')}</CodeBlock>}
    </>
  );
}

function Trials({ run }: { run: Run }): ReactNode {
  const isLive = !hasEnded(run.state);
  const list = usePaged(
    trialRoutes.listTrials,
    { params: { id: run.id } },
    { refreshMs: isLive ? 2 * LIVE_MS : undefined },
  );
  const { refetch } = list;
  // Refreshing stops with the run, whose last trials may have ended since the last look.
  useEffect(() => {
    if (!isLive) void refetch();
  }, [isLive, refetch]);
  return (
    <Section title="Trials">
      <PagedTable
        label="Trials"
        list={list}
        rowHref={({ id }) => `/trials/${id}`}
        columns={[
          {
            header: 'Trial',
            ownLine: true,
            cell: ({ label }) => <span className="wrap-anywhere">{label}</span>,
          },
          {
            header: 'Ending',
            cell: ({ state, detail }) => (
              <span className="text-muted">
                {state === 'leased' ? 'Running' : (detail ?? inWords(state))}
              </span>
            ),
          },
          { header: 'Credits', align: 'right', wideOnly: true, cell: (trial) => trial.credits_charged },
        ]}
        empty={<p className="text-muted">{isLive ? 'None yet.' : 'This run executed no trial.'}</p>}
      />
    </Section>
  );
}

function RunDetails({ run }: { run: Run }): ReactNode {
  const View = RUN_VIEWS[`${run.kind}:${String(run.mode)}`] ?? RUN_VIEWS[run.kind];
  const facts = {
    Project: <TextLink href={`/projects/${run.project_id}`}>{run.project_name}</TextLink>,
    Started: (
      <>
        <Time value={run.created_at} /> by {run.started_by}
      </>
    ),
    Ended: run.ended_at && <Time value={run.ended_at} />,
    Trials: `${formatNumber(run.trials_run)} of ${formatNumber(run.trials_planned)}`,
    Credits: `${formatNumber(run.credits_charged)} of at most ${formatNumber(run.max_credits)}`,
    Id: <CopyId id={run.id} />,
  };
  return (
    <>
      <Standing run={run} />
      {run.questions.map((question) => (
        <RunQuestionForm key={question.key} runId={run.id} question={question} />
      ))}
      {View && <View run={run} />}
      <Trials run={run} />
      <Facts facts={facts} />
    </>
  );
}

export function RunPage(): ReactNode {
  const { id } = useParams<{ id: string }>();
  const refreshMs = (run: Run | undefined): number | false => (run && !hasEnded(run.state) ? LIVE_MS : false);
  const query = useQuery(runRoutes.getRun, { params: { id } }, { refreshMs });
  const stop = query.data && !hasEnded(query.data.state) && (
    <FormDialog
      trigger={<Button>Stop</Button>}
      title="Stop this run?"
      description="Finished trials are kept, and nothing more is charged."
      route={runRoutes.cancelRun}
      request={() => ({ params: { id } })}
      submitLabel="Stop the run"
      danger
    />
  );
  return (
    <Page
      title={query.data?.title ?? 'Run'}
      description={query.data?.project_name !== query.data?.title && query.data?.project_name}
      back={{ href: '/runs', label: 'Runs' }}
      actions={stop}
    >
      <Loaded query={query}>{(run) => <RunDetails run={run} />}</Loaded>
    </Page>
  );
}

'use client';

import { runRoutes } from '@rulehold/contracts/runs';
import { validationRoutes, type CritiqueStatistics } from '@rulehold/contracts/validations';
import { redirect } from 'next/navigation';
import type { ReactNode } from 'react';
import { useQuery } from '@/api';
import { InvitationsToMe } from '@/features/account/invitations-to-me';
import { RUN_COLUMNS } from '@/features/runs/runs-table';
import { useCompany } from '@/shell/session';
import {
  BarList,
  ButtonLink,
  ColumnChart,
  formatDay,
  formatNumber,
  formatShare,
  Loaded,
  Page,
  Section,
  Select,
  Stats,
  Table,
  TextLink,
  useUrlFilters,
} from '@/ui';
import { WaitingForYou } from './waiting-for-you';

const SPANS = [7, 30, 90, 365];
const MOST_BARS = 6;
const MOST_RUNS = 5;

function Charts({ days, rules, attempts_to_pass }: CritiqueStatistics): ReactNode {
  const total = (name: 'passed' | 'failed' | 'credits'): number =>
    days.reduce((sum, day) => sum + day[name], 0);
  const critiques = total('passed') + total('failed');
  const broken = rules.filter(({ failed }) => failed > 0).slice(0, MOST_BARS);
  const passRates = days.map(({ day, passed, failed }) => ({
    name: formatDay(day),
    value: passed + failed > 0 ? passed / (passed + failed) : null,
  }));
  return (
    <>
      <Stats
        stats={{
          Critiques: formatNumber(critiques),
          'Pass rate': formatShare(total('passed'), critiques),
          Failed: formatNumber(total('failed')),
          'Spent on critiques': formatNumber(total('credits')),
        }}
      />
      <div className="grid grid-cols-1 gap-3 lg:grid-cols-2">
        <Section card title="Pass rate" description="By day, in UTC.">
          <ColumnChart
            label="Pass rate by day"
            points={passRates}
            max={1}
            format={(share) => formatShare(share, 1)}
          />
        </Section>
        <Section card title="Critiques" description="By day, in UTC.">
          <ColumnChart
            label="Critiques by day"
            points={days.map(({ day, passed, failed }) => ({
              name: formatDay(day),
              value: passed + failed || null,
            }))}
          />
        </Section>
        <Section
          card
          title="Most-broken rules"
          description={
            broken.length === 0 ? 'No rule was broken in these days.' : 'How many outputs broke each.'
          }
        >
          <BarList
            label="Most-broken rules"
            bars={broken.map(({ id, name, failed }) => ({
              name,
              value: failed,
              href: `/validations?failed_rule=${id}`,
            }))}
          />
        </Section>
        <Section
          card
          title="Attempts to pass"
          description={
            attempts_to_pass.length === 0
              ? 'Nothing passed in these days.'
              : 'How many loops passed on each attempt.'
          }
        >
          <BarList
            label="Attempts to pass"
            bars={attempts_to_pass.map(({ attempt, passed }) => ({
              name: `Attempt ${attempt}`,
              value: passed,
            }))}
          />
        </Section>
      </div>
    </>
  );
}

export function OverviewPage(): ReactNode {
  const company = useCompany();
  const url = useUrlFilters(['days']);
  const days = SPANS.find((span) => String(span) === url.values.days) ?? 30;
  const newest = useQuery(validationRoutes.listValidations, { query: { limit: 1 } });
  const runs = useQuery(runRoutes.listRuns, { query: { limit: MOST_RUNS } });
  const statistics = useQuery(
    validationRoutes.getValidationStatistics,
    { query: { days } },
    { keepPrevious: true },
  );
  if ([newest, runs].every(({ data, isFetching }) => data?.data.length === 0 && !isFetching))
    redirect('/get-started');
  return (
    <Page
      title="Overview"
      description={`How the agents of ${company.name} are keeping its rules.`}
      actions={
        <>
          <ButtonLink href="/get-started">Connect an agent</ButtonLink>
          <Select aria-label="Span" value={days} onChange={(event) => url.set({ days: event.target.value })}>
            {SPANS.map((span) => (
              <option key={span} value={span}>
                Last {span} days
              </option>
            ))}
          </Select>
        </>
      }
    >
      <InvitationsToMe />
      <WaitingForYou />
      <Loaded query={newest}>
        {() => <Loaded query={statistics}>{(loaded) => <Charts {...loaded} />}</Loaded>}
      </Loaded>
      {runs.data && runs.data.data.length > 0 && (
        <Section title="Latest runs" actions={<TextLink href="/runs">All runs</TextLink>}>
          <Table
            label="Latest runs"
            rows={runs.data.data}
            columns={RUN_COLUMNS}
            rowHref={({ id }) => `/runs/${id}`}
          />
        </Section>
      )}
    </Page>
  );
}

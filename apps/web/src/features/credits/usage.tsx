import { creditRoutes } from '@rulehold/contracts/credits';
import { validationRoutes } from '@rulehold/contracts/validations';
import type { ReactNode } from 'react';
import { useQuery } from '@/api';
import { BarList, ColumnChart, EmptyState, formatDay, inWords, Loaded, Section } from '@/ui';

export const USAGE_DAYS = 30;
const MOST_BARS = 6;

function Share({ title, bars }: { title: string; bars: { name: string; value: number }[] }): ReactNode {
  const sorted = bars.filter(({ value }) => value > 0).toSorted((a, b) => b.value - a.value);
  const rest = sorted.slice(MOST_BARS).reduce((sum, { value }) => sum + value, 0);
  const shown = [...sorted.slice(0, MOST_BARS), ...(rest > 0 ? [{ name: 'All others', value: rest }] : [])];
  return (
    <Section title={title} card>
      {shown.length > 0 ? (
        <BarList label={title} bars={shown} />
      ) : (
        <p className="text-muted">Nothing was spent.</p>
      )}
    </Section>
  );
}

export function Usage(): ReactNode {
  const query = { days: USAGE_DAYS };
  const usage = useQuery(creditRoutes.getCreditUsage, { query });
  const statistics = useQuery(validationRoutes.getValidationStatistics, { query });
  return (
    <Loaded query={usage}>
      {({ days, keys, kinds }) =>
        days.every(({ credits }) => credits === 0) ? (
          <EmptyState title={`Nothing was spent in the last ${USAGE_DAYS} days`}>
            Use by day, key and rule shows here after a critique or a run.
          </EmptyState>
        ) : (
          <div className="grid grid-cols-1 gap-4">
            <Section title="Use by day" description={`The last ${USAGE_DAYS} days, in UTC.`} card>
              <ColumnChart
                label="Credits spent each day"
                points={days.map(({ day, credits }) => ({ name: formatDay(day), value: credits || null }))}
              />
            </Section>
            <div className="grid grid-cols-1 gap-4 lg:grid-cols-3">
              <Share
                title="By key"
                bars={keys.map(({ name, key_id, credits }) => ({
                  name: name ?? key_id ?? 'Signed-in members',
                  value: credits,
                }))}
              />
              <Loaded query={statistics}>
                {({ targets }) => (
                  <Share
                    title="By rule or set"
                    bars={targets.map(({ name, credits }) => ({ name, value: credits }))}
                  />
                )}
              </Loaded>
              <Share
                title="By kind of work"
                bars={kinds.map(({ kind, credits }) => ({ name: inWords(kind), value: credits }))}
              />
            </div>
          </div>
        )
      }
    </Loaded>
  );
}

import type { ReactNode } from 'react';

/** Names and values. A value that is null, undefined or false is left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  const shown = Object.entries(facts).filter(
    ([, value]) => value !== null && value !== undefined && value !== false,
  );
  return (
    <dl className="grid grid-cols-[5.5rem_minmax(0,1fr)] items-baseline gap-x-4 gap-y-2 wrap-anywhere sm:grid-cols-[8rem_minmax(0,1fr)]">
      {shown.map(([name, value]) => (
        <div key={name} className="contents">
          <dt className="text-muted">{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A row of headline figures. */
export function Stats({ stats }: { stats: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="flex flex-wrap gap-3">
      {Object.entries(stats).map(([name, value]) => (
        <div key={name} className="grid grow basis-36 content-start gap-1 rounded-lg border px-4 py-3">
          <dt className="text-muted">{name}</dt>
          <dd className="text-2xl font-semibold tracking-tight tabular-nums">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

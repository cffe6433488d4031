import type { ReactNode } from 'react';
import { formatMoment } from './format';

/** A moment in the reader's time zone, with the exact value on hover. */
export function Time({ value }: { value: string }): ReactNode {
  return (
    <time dateTime={value} title={value} className="whitespace-nowrap text-muted tabular-nums">
      {formatMoment(value)}
    </time>
  );
}

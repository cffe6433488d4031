import type { ReactNode } from 'react';
import { ResultBadge } from './result-badge';

/** How one rule came out, with what was seen under it. */
export function Finding({
  result,
  wanted,
  seen,
}: {
  result: string;
  wanted: string;
  seen: ReactNode;
}): ReactNode {
  return (
    <div className="grid grid-cols-[auto_minmax(0,1fr)] items-start gap-2 wrap-anywhere">
      <ResultBadge result={result} />
      <div>
        {wanted}
        <p className="text-muted">{seen}</p>
      </div>
    </div>
  );
}

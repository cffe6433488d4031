import type { ReactNode } from 'react';

export function Points({ points }: { points: readonly string[] }): ReactNode {
  return (
    <ul className="grid list-disc gap-1 pl-5 text-muted wrap-anywhere">
      {points.map((point) => (
        <li key={point}>{point}</li>
      ))}
    </ul>
  );
}

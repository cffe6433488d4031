import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { ApiError, hasCode, type Query } from '@/api';
import { Button } from './button';
import { Notice } from './notice';

interface EmptyStateProps {
  icon?: LucideIcon;
  title: string;
  action?: ReactNode;
  /** What to do next. */
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, action, children }: EmptyStateProps): ReactNode {
  return (
    <div className="grid justify-items-center gap-1 rounded-lg border border-dashed border-line-strong px-6 py-10 text-center">
      {Icon && <Icon className="mb-2 size-6 text-muted" strokeWidth={1.5} />}
      <p className="font-medium">{title}</p>
      {children && (
        <div className="max-w-md text-pretty text-muted [&_code]:whitespace-nowrap">{children}</div>
      )}
      {action && <div className="mt-3 flex flex-wrap justify-center gap-2">{action}</div>}
    </div>
  );
}

export function Loading(): ReactNode {
  return (
    <div role="status" aria-label="Loading" className="grid gap-3 py-2 motion-safe:animate-pulse">
      <div className="h-5 w-1/3 rounded bg-subtle" />
      <div className="h-5 rounded bg-subtle" />
      <div className="h-5 w-4/5 rounded bg-subtle" />
    </div>
  );
}

export function ErrorState({ error, onRetry }: { error: Error; onRetry?: () => unknown }): ReactNode {
  const isOurFault = error instanceof ApiError && error.status >= 500;
  const isFinal = hasCode(error, 'NOT_FOUND') || hasCode(error, 'FORBIDDEN');
  return (
    <Notice
      tone="bad"
      action={
        onRetry &&
        !isFinal && (
          <Button size="small" onClick={() => onRetry()}>
            Try again
          </Button>
        )
      }
    >
      {error.message}
      {isOurFault && error.requestId && (
        <p className="font-mono text-xs text-muted">Request {error.requestId}</p>
      )}
    </Notice>
  );
}

/** Why an action failed, if it did. */
export function Refused({ error }: { error: Error | null }): ReactNode {
  return error && <ErrorState error={error} />;
}

/** The loading and error states of a query. A failed refresh leaves the data, and any form in it, in place. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: Query<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  return (
    <>
      {query.error && <ErrorState error={query.error} onRetry={query.refetch} />}
      {query.data === undefined ? !query.error && <Loading /> : children(query.data)}
    </>
  );
}

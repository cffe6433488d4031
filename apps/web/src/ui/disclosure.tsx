import { ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { cx } from './cx';

interface DisclosureProps {
  summary: ReactNode;
  /** Whether it starts open. */
  open?: boolean;
  /** Framed, as one of a list. */
  card?: boolean;
  children: ReactNode;
}

/** What most readers can skip, folded away. */
export function Disclosure({ summary, open, card, children }: DisclosureProps): ReactNode {
  return (
    <details open={open} className={cx('min-w-0', card && 'rounded-lg border')}>
      <summary
        className={cx(
          'flex list-none items-center gap-1.5 rounded-lg',
          card ? 'px-3 py-2' : 'w-fit text-muted hover:text-ink',
        )}
      >
        <ChevronRight className="text-muted [[open]>summary>&]:rotate-90" />
        <span className="flex min-w-0 flex-wrap items-center gap-2 wrap-anywhere">{summary}</span>
      </summary>
      <div className={cx('grid grid-cols-1 gap-3', card ? 'border-t p-3' : 'pt-2')}>{children}</div>
    </details>
  );
}

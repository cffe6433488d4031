import { ChevronLeft } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { cx } from './cx';

interface HeadedProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Page({
  title,
  description,
  actions,
  back,
  children,
}: HeadedProps & { back?: { href: string; label: string } }): ReactNode {
  return (
    <div className="mx-auto grid max-w-7xl grid-cols-1 gap-6 px-4 py-6 sm:px-8">
      <title>{`${title} · Rulehold`}</title>
      <div className="flex flex-wrap items-end justify-between gap-3">
        <div className="grid min-w-0 gap-1">
          {back && (
            <Link
              href={back.href}
              prefetch={false}
              className="-ml-1 flex w-fit items-center text-muted hover:text-ink"
            >
              <ChevronLeft /> {back.label}
            </Link>
          )}
          <h1 className="text-xl font-semibold tracking-tight wrap-anywhere">{title}</h1>
          {description && <div className="max-w-3xl text-muted">{description}</div>}
        </div>
        {actions && <Row>{actions}</Row>}
      </div>
      {children}
    </div>
  );
}

export function Section({
  title,
  description,
  actions,
  card,
  children,
}: HeadedProps & { card?: boolean }): ReactNode {
  return (
    <section
      aria-label={title}
      className={cx('grid min-w-0 grid-cols-1 content-start gap-3', card && 'rounded-lg border p-4')}
    >
      <div
        className={cx('flex flex-wrap justify-between gap-2', description ? 'items-start' : 'items-center')}
      >
        <div className="grid min-w-0 gap-0.5">
          <h2 className="font-semibold wrap-anywhere">{title}</h2>
          {description && <div className="max-w-3xl text-muted">{description}</div>}
        </div>
        {actions && <Row>{actions}</Row>}
      </div>
      {children}
    </section>
  );
}

/** Buttons, badges or filters side by side, wrapping on a phone. */
export function Row({ className, children }: { className?: string; children: ReactNode }): ReactNode {
  return <div className={cx('flex flex-wrap items-center gap-2', className)}>{children}</div>;
}

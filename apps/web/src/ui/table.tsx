import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import type { Paged } from '@/api';
import { Button } from './button';
import { cx } from './cx';
import { formatNumber } from './format';
import { Loaded } from './states';

const ROWS_AT_ONCE = 50;

export interface Column<Item> {
  header: string;
  cell: (item: Item) => ReactNode;
  align?: 'right';
  /** Stays on one line where there is room, so that a long text beside it does not squeeze it. */
  noWrap?: boolean;
  /** Left out on a phone. */
  wideOnly?: boolean;
  /** Takes a whole line on a phone. A table with such a column shows its rows there as cards, with no head. */
  ownLine?: boolean;
  /** In a card, the header stands before the value. */
  named?: boolean;
  /** The header is for screen readers only, as over a column of buttons. */
  hideHeader?: boolean;
}

interface TableLook<Item> {
  label: string;
  columns: Column<Item>[];
  /** The item's `id` if not given, or else its position. */
  rowKey?: (item: Item) => string;
  /** Makes the first cell a link that covers the row. */
  rowHref?: (item: Item) => string;
  isSelected?: (item: Item) => boolean;
  empty?: ReactNode;
}

function cellClasses<Item>(column: Column<Item>): string {
  return cx(
    'px-3',
    column.align === 'right' && 'text-right tabular-nums',
    column.noWrap && 'lg:whitespace-nowrap',
    column.wideOnly && 'max-md:hidden',
  );
}

function hasCards<Item>(columns: Column<Item>[]): boolean {
  return columns.some(({ ownLine }) => ownLine);
}

function cardCellClasses<Item>({ ownLine, named, hideHeader }: Column<Item>, isFirst: boolean): string {
  return cx(
    'max-md:h-auto max-md:min-w-0 max-md:p-0 max-md:wrap-anywhere max-md:empty:hidden',
    ownLine && 'max-md:basis-full',
    ownLine && !isFirst && 'max-md:order-last max-md:text-muted',
    !ownLine && isFirst && 'max-md:flex-1',
    hideHeader && 'max-md:ml-auto',
    named &&
      'items-center gap-2 before:text-xs before:text-muted max-md:flex max-md:before:content-[attr(data-header)]',
  );
}

function TableRow<Item>({ item, columns, rowHref, isSelected }: TableLook<Item> & { item: Item }): ReactNode {
  const href = rowHref?.(item);
  const isCard = hasCards(columns);
  return (
    <tr
      className={cx(
        'relative border-t',
        isCard && 'flex-wrap items-center gap-x-4 gap-y-1.5 px-3 py-2.5 max-md:flex max-md:first:border-t-0',
        href && 'hover:bg-canvas',
        isSelected?.(item) && 'bg-subtle',
      )}
    >
      {columns.map((column, index) => (
        <td
          key={column.header}
          data-header={column.header}
          className={cx(
            'h-10 py-1.5',
            index > 0 && '[&_:is(a,button)]:relative',
            isCard && cardCellClasses(column, index === 0),
            cellClasses(column),
          )}
        >
          {href && index === 0 ? (
            <Link
              href={href}
              prefetch={false}
              scroll={!isSelected}
              className="font-medium after:absolute after:inset-0"
            >
              {column.cell(item)}
            </Link>
          ) : (
            column.cell(item)
          )}
        </td>
      ))}
    </tr>
  );
}

export function Table<Item>({ rows, ...look }: TableLook<Item> & { rows: readonly Item[] }): ReactNode {
  if (rows.length === 0 && look.empty) return look.empty;
  const keyOf = (item: Item): string | undefined => look.rowKey?.(item) ?? (item as { id?: string }).id;
  return (
    <div
      role="group"
      aria-label={`${look.label}, scrollable`}
      tabIndex={0}
      className="relative overflow-x-auto rounded-lg border"
    >
      <table aria-label={look.label} className="w-full text-left">
        <thead className={cx('bg-canvas text-xs text-muted', hasCards(look.columns) && 'max-md:sr-only')}>
          <tr>
            {look.columns.map((column) => (
              <th
                key={column.header}
                scope="col"
                className={cx('h-8 font-medium whitespace-nowrap', cellClasses(column))}
              >
                <span className={cx(column.hideHeader && 'sr-only')}>{column.header}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((item, index) => (
            <TableRow key={keyOf(item) ?? index} item={item} {...look} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** For rows that are all at hand, of which there may be thousands. */
export function LongTable<Item>({ rows, ...look }: TableLook<Item> & { rows: readonly Item[] }): ReactNode {
  const [shown, setShown] = useState(ROWS_AT_ONCE);
  return (
    <>
      <Table {...look} rows={rows.slice(0, shown)} />
      {rows.length > shown && (
        <Button className="justify-self-center" onClick={() => setShown(shown * 2)}>
          Show more of {formatNumber(rows.length)}
        </Button>
      )}
    </>
  );
}

export function ShowMore({ list }: { list: Paged<unknown> }): ReactNode {
  return (
    list.hasMore && (
      <Button className="justify-self-center" busy={list.isLoadingMore} onClick={list.loadMore}>
        Show more
      </Button>
    )
  );
}

/** A list from `usePaged`, with its loading, error and empty states. */
export function PagedTable<Item>({
  list,
  ...look
}: TableLook<Item> & { list: Paged<Item>; empty: ReactNode }): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-3">
      <Loaded query={list}>{(rows) => <Table rows={rows} {...look} />}</Loaded>
      <ShowMore list={list} />
    </div>
  );
}

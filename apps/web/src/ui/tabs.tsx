import { Tabs as Primitive } from 'radix-ui';
import type { ReactNode } from 'react';
import { useUrlFilters } from './use-url-filters';

export interface Tab {
  id: string;
  label: string;
  content: ReactNode;
  /** Stays mounted while another tab shows, so that a form in it keeps what was typed. */
  keepMounted?: boolean;
}

/** The chosen tab lives in the address, under `param`. */
export function Tabs({
  label,
  tabs,
  param = 'tab',
}: {
  label: string;
  tabs: Tab[];
  param?: string;
}): ReactNode {
  const url = useUrlFilters([param]);
  const chosen = tabs.find(({ id }) => id === url.values[param]) ?? tabs[0];
  return (
    <Primitive.Root
      value={chosen?.id}
      onValueChange={(id) => url.set({ [param]: id })}
      className="grid grid-cols-1 gap-5"
    >
      <Primitive.List
        aria-label={label}
        className="flex flex-wrap gap-x-4 sm:gap-x-5 shadow-[inset_0_-1px_var(--color-line)]"
      >
        {tabs.map((tab) => (
          <Primitive.Trigger
            key={tab.id}
            value={tab.id}
            className="h-9 border-b-2 border-transparent font-medium whitespace-nowrap text-muted -outline-offset-2 hover:text-ink aria-selected:border-ink aria-selected:text-ink"
          >
            {tab.label}
          </Primitive.Trigger>
        ))}
      </Primitive.List>
      {tabs.map((tab) => (
        <Primitive.Content
          key={tab.id}
          value={tab.id}
          forceMount={tab.keepMounted || undefined}
          className="grid grid-cols-1 gap-6 data-[state=inactive]:hidden"
        >
          {tab.content}
        </Primitive.Content>
      ))}
    </Primitive.Root>
  );
}

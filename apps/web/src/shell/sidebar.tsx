import { MenuIcon, X } from 'lucide-react';
import Link from 'next/link';
import { usePathname } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { Button, cx } from '@/ui';
import { AccountMenu } from './account-menu';
import { CompanyMenu } from './company-menu';
import { IdSearch } from './id-search';
import { NAVIGATION, NAVIGATION_GROUPS, type NavigationEntry } from './navigation';
import { useSession } from './session';

function Entry({ entry }: { entry: NavigationEntry }): ReactNode {
  const pathname = usePathname();
  const isCurrent = [entry.href, ...(entry.also ?? [])].some(
    (href) => pathname === href || pathname.startsWith(`${href}/`),
  );
  return (
    <li>
      <Link
        href={entry.href}
        prefetch={false}
        aria-current={isCurrent ? 'page' : undefined}
        className={cx(
          'flex h-9 items-center gap-2.5 rounded-md px-2 font-medium lg:h-7.5 low:h-7',
          isCurrent ? 'bg-line/70 text-ink' : 'text-muted hover:bg-subtle hover:text-ink',
        )}
      >
        <entry.icon /> {entry.label}
      </Link>
    </li>
  );
}

function Group({ name }: { name: NavigationEntry['group'] }): ReactNode {
  const entries = NAVIGATION.filter((entry) => entry.group === name);
  if (entries.length === 0) return null;
  return (
    <div>
      {name && <p className="px-2 pb-1 text-xs text-muted low:hidden">{name}</p>}
      <ul aria-label={name ?? undefined} className="grid gap-px">
        {entries.map((entry) => (
          <Entry key={entry.href} entry={entry} />
        ))}
      </ul>
    </div>
  );
}

/** A column on wide screens, and a bar that unfolds on a phone. */
export function Sidebar(): ReactNode {
  const { me, company } = useSession();
  const pathname = usePathname();
  const [openAt, setOpenAt] = useState<string>();
  const isOpen = openAt === pathname;
  if (openAt !== undefined && !isOpen) setOpenAt(undefined);
  const groups = [null, ...NAVIGATION_GROUPS].filter((name) => (name === 'Staff' ? me.staff_role : company));
  return (
    <header className="flex flex-col gap-3 border-b bg-canvas p-2.5 lg:fixed lg:inset-y-0 lg:w-56 lg:border-r lg:border-b-0">
      <div className="flex items-center justify-between gap-2">
        <CompanyMenu />
        <Button
          variant="ghost"
          aria-label="Menu"
          aria-expanded={isOpen}
          className="lg:hidden"
          onClick={() => setOpenAt(isOpen ? undefined : pathname)}
        >
          {isOpen ? <X /> : <MenuIcon />}
        </Button>
      </div>
      <div className={cx('min-h-0 flex-1 flex-col gap-3 lg:flex', isOpen ? 'flex' : 'hidden')}>
        {company && <IdSearch />}
        <nav aria-label="Main" className="-m-1 flex flex-1 flex-col gap-4 overflow-y-auto p-1 low:gap-2.5">
          {groups.map((name) => (
            <Group key={name} name={name} />
          ))}
        </nav>
        <AccountMenu />
      </div>
    </header>
  );
}

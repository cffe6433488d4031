import * as icons from 'lucide-react';

export const NAVIGATION_GROUPS = ['Outputs', 'Actions', 'Changes', 'Company', 'Staff'] as const;

export interface NavigationEntry {
  /** Null stands above the groups. */
  group: (typeof NAVIGATION_GROUPS)[number] | null;
  label: string;
  href: string;
  icon: icons.LucideIcon;
  /** Other addresses under which it is current. */
  also?: string[];
}

/** The sidebar. An entry is current when the address starts with its `href`. */
export const NAVIGATION: NavigationEntry[] = [
  { group: null, label: 'Overview', href: '/', icon: icons.House, also: ['/get-started'] },
  { group: null, label: 'Manual', href: '/docs', icon: icons.BookOpen },

  { group: 'Outputs', label: 'Rules', href: '/rules', icon: icons.Ruler },
  { group: 'Outputs', label: 'Rule sets', href: '/rule-sets', icon: icons.Layers },
  { group: 'Outputs', label: 'Validations', href: '/validations', icon: icons.ListChecks },
  { group: 'Outputs', label: 'Disputes', href: '/disputes', icon: icons.MessageSquareWarning },

  { group: 'Actions', label: 'Projects', href: '/projects', icon: icons.FolderGit2 },
  { group: 'Actions', label: 'Runs', href: '/runs', icon: icons.Play, also: ['/problems', '/trials'] },
  { group: 'Actions', label: 'Guard', href: '/guard', icon: icons.ShieldCheck },
  { group: 'Actions', label: 'Approvals', href: '/approvals', icon: icons.Inbox },

  { group: 'Changes', label: 'Workflows', href: '/workflows', icon: icons.Workflow },
  { group: 'Changes', label: 'Questions', href: '/questions', icon: icons.MessageCircleQuestion },
  { group: 'Changes', label: 'Experiments', href: '/experiments', icon: icons.FlaskConical },

  { group: 'Company', label: 'Credits', href: '/credits', icon: icons.Coins },
  { group: 'Company', label: 'Settings', href: '/settings', icon: icons.Settings },

  { group: 'Staff', label: 'Support desk', href: '/staff', icon: icons.LifeBuoy },
];

/** Where the search box sends a pasted id, by its prefix. The id is appended. */
export const ID_PAGES: Record<string, string> = {
  val: '/validations?open=',
  rule: '/rules/',
  proj: '/projects/',
  run: '/runs/',
  trial: '/trials/',
  prob: '/problems/',
  set: '/rule-sets/',
  dec: '/guard?tab=decisions&open=',
  appr: '/approvals?open=',
  pur: '/credits?purchase=',
  dsp: '/disputes?open=',
};

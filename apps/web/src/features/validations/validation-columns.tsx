import type { Validation } from '@rulehold/contracts/validations';
import { CopyId, ResultBadge, Time, type Column } from '@/ui';

export function brokenRules({ rules_run }: Validation): string {
  return rules_run
    .filter(({ result }) => result === 'fail')
    .map(({ name }) => name)
    .join(', ');
}

export const VALIDATION_COLUMNS: Column<Validation>[] = [
  { header: 'Result', cell: ({ result }) => <ResultBadge result={result} /> },
  {
    header: 'Judged by',
    noWrap: true,
    cell: (validation) => (
      <>
        {validation.target.name} <span className="text-muted">v{validation.target.version}</span>
        <span className="line-clamp-2 text-xs text-muted md:hidden">{brokenRules(validation)}</span>
      </>
    ),
  },
  {
    header: 'Broken rules',
    wideOnly: true,
    cell: (validation) => <span className="line-clamp-1 text-muted">{brokenRules(validation)}</span>,
  },
  { header: 'Attempt', wideOnly: true, align: 'right', cell: ({ attempt }) => attempt },
  { header: 'Id', wideOnly: true, cell: ({ id }) => <CopyId id={id} short /> },
  { header: 'Time', align: 'right', cell: ({ created_at }) => <Time value={created_at} /> },
];

import { ApiCheckResult } from '@rulehold/contracts/api-checks';
import type { Coverage } from '@rulehold/contracts/api-sequences';
import type { Run } from '@rulehold/contracts/runs';
import type { ReactNode } from 'react';
import { ProblemList } from '@/features/problems/problem-list';
import { formatNumber, ResultBadge, Section, StatusBadge, Table, type Column } from '@/ui';

function noteOn({ accepted, refusal, accepted_invalid: invalid }: Coverage): ReactNode {
  if (accepted > 0)
    return invalid.length > 0 && `Accepted, though the description forbids it: ${invalid.join(', ')}`;
  return (
    <>
      <StatusBadge tone="warn">Not reached</StatusBadge> <span className="wrap-anywhere">{refusal}</span>
    </>
  );
}

const OPERATION_COLUMNS: Column<Coverage>[] = [
  { header: 'Operation', noWrap: true, ownLine: true, cell: ({ operation }) => <code>{operation}</code> },
  { header: 'Sent', named: true, align: 'right', cell: ({ sent }) => formatNumber(sent) },
  { header: 'Accepted', named: true, align: 'right', cell: ({ accepted }) => formatNumber(accepted) },
  { header: 'Statuses', wideOnly: true, cell: ({ statuses }) => statuses.join(', ') },
  { header: 'Note', ownLine: true, cell: noteOn },
];

export function ApiCheckView({ run }: { run: Run }): ReactNode {
  const { problems, operations, rules } = ApiCheckResult.parse({
    problems: [],
    map: [],
    mode: 'api',
    ...run,
  });
  return (
    <>
      <ProblemList problems={problems} />
      {rules.length > 0 && (
        <Section title="Rules">
          <Table
            label="Rules"
            rows={rules}
            columns={[
              { header: 'Rule', cell: ({ wanted }) => wanted },
              {
                header: 'Result',
                cell: ({ result }) => <ResultBadge result={result} />,
              },
              { header: 'Seen', ownLine: true, cell: ({ seen }) => seen },
            ]}
          />
        </Section>
      )}
      {operations.length > 0 && (
        <Section title="Operations">
          <Table
            label="Operations"
            rows={operations}
            rowKey={({ operation }) => operation}
            columns={OPERATION_COLUMNS}
          />
        </Section>
      )}
    </>
  );
}

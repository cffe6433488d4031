import type { Statistics } from '@rulehold/contracts/experiments';
import { figureTable } from '@rulehold/evals/reading';
import { type ReactNode } from 'react';
import { Table } from '@/ui';

export function Figures({ of, rows }: { of: string; rows: [name: string, Statistics][] }): ReactNode {
  const [headings = [], ...cells] = figureTable(rows);
  const columns = headings.map((heading, at) => ({
    header: heading || of,
    cell: (row: string[]) => <span className="whitespace-nowrap">{row[at]}</span>,
    ...(at > 0 ? { align: 'right' as const, named: true } : { ownLine: true }),
  }));
  return <Table label={`Figures by ${of.toLowerCase()}`} columns={columns} rows={cells} />;
}

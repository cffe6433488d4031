import type { FaultCell } from '@rulehold/contracts/agent-checks';
import { FAULT_WORDS } from '@rulehold/contracts/faults';
import { FaultKind } from '@rulehold/contracts/recording';
import { hasEnded, type Run } from '@rulehold/contracts/runs';
import { CloudFog } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { Button, ResultBadge, Section } from '@/ui';
import { StartRunDialog } from '@/features/runs/start-run-dialog';

const nameOf = ({ service, action }: FaultCell): string => `${service} ${action}`;

function Cell({ cell, run }: { cell: FaultCell | undefined; run: Run }): ReactNode {
  if (!cell) return <span className="text-xs text-muted">Not applicable</span>;
  const place = `${FAULT_WORDS[cell.fault].label} at ${nameOf(cell)}`;
  if (cell.state !== 'untried') {
    return (
      <Link
        href={`/trials/${cell.trial_id}`}
        prefetch={false}
        title={cell.note ?? undefined}
        className="grid w-fit gap-0.5"
      >
        <ResultBadge result={cell.state} />
        {cell.blame === 'model_retry' && <span className="text-xs text-muted">if the model retries</span>}
        <span className="sr-only">: {place}</span>
      </Link>
    );
  }
  if (!hasEnded(run.state)) return <ResultBadge result="untried" />;
  const trigger = (
    <Button size="small" variant="ghost" className="bg-subtle" aria-label={`Explore: ${place}, untried`}>
      <CloudFog /> Explore
    </Button>
  );
  const options = { mode: 'agent', fault: [cell.fault], at: nameOf(cell) };
  return (
    <StartRunDialog
      trigger={trigger}
      title={place}
      description={`${cell.note ?? 'This was not tried.'} A new check tries only this fault at this action.`}
      order={{ kind: 'check', snapshot_id: run.snapshot_id, options }}
    />
  );
}

/** Actions against fault kinds. A repeated task strikes no single call, so it stands beside the grid. */
export function FaultMap({ map, run }: { map: readonly FaultCell[]; run: Run }): ReactNode {
  if (map.length === 0) return null;
  const actions = [...new Set(map.map(nameOf))];
  const kinds = FaultKind.options.filter(
    (kind) => kind !== 'duplicate_task' && map.some(({ fault }) => fault === kind),
  );
  const cellAt = (action: string, kind: FaultKind): ReactNode => (
    <Cell run={run} cell={map.find((cell) => nameOf(cell) === action && cell.fault === kind)} />
  );
  return (
    <>
      <Section
        title="Map"
        description="Each action against each kind of fault. Choose a cell to see its trial."
      >
        <div
          role="group"
          aria-label="Actions against faults"
          tabIndex={0}
          className="relative overflow-x-auto rounded-lg border"
        >
          <table className="w-full text-left">
            <thead className="bg-canvas text-xs text-muted max-md:sr-only">
              <tr>
                {['Action', ...kinds.map((kind) => FAULT_WORDS[kind].label)].map((header) => (
                  <th key={header} scope="col" className="px-2 py-2 font-medium first:pl-3">
                    {header}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {actions.map((action) => (
                <tr
                  key={action}
                  className="grid-cols-3 border-t max-md:grid max-md:pb-1 max-md:first:border-t-0"
                >
                  <th scope="row" className="col-span-3 min-w-40 px-3 py-2 font-medium wrap-anywhere">
                    {action}
                  </th>
                  {kinds.map((kind) => (
                    <td key={kind} className="p-2 max-md:pl-3">
                      <span aria-hidden className="mb-1 block text-xs text-muted md:hidden">
                        {FAULT_WORDS[kind].label}
                      </span>
                      {cellAt(action, kind)}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </Section>
      <Section title="When the task comes twice">
        <ul className="grid gap-2">
          {actions.map((action) => (
            <li key={action} className="flex items-center gap-3 wrap-anywhere">
              {cellAt(action, 'duplicate_task')} {action}
            </li>
          ))}
        </ul>
      </Section>
    </>
  );
}

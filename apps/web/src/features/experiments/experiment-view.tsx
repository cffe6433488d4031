import { ExperimentResult } from '@rulehold/contracts/experiments';
import type { Run } from '@rulehold/contracts/runs';
import {
  type EvalRow,
  evalRowsOf,
  figuresOf,
  passedOf,
  STATES_BY_URGENCY,
  statisticsByVariant,
} from '@rulehold/evals/reading';
import { type ReactNode, useMemo } from 'react';
import {
  Badge,
  ButtonLink,
  inWords,
  LongTable,
  ResultBadge,
  Row,
  Section,
  SelectFilter,
  SidePanel,
  Stats,
  TextLink,
  useUrlFilters,
} from '@/ui';
import { Figures } from './figures';
import { SlotEvidence } from './slot-evidence';

const STATES = Object.fromEntries(STATES_BY_URGENCY.map((state) => [state, inWords(state)]));

function Origin({ slots }: EvalRow): ReactNode {
  if (slots.some(({ accepted }) => accepted)) return <Badge>Accepted by hand</Badge>;
  return slots.every(({ carried }) => carried) && <Badge>Carried</Badge>;
}

export function ExperimentView({ run }: { run: Run }): ReactNode {
  const url = useUrlFilters(['slot', 'state']);
  const { slots, statistics } = useMemo(() => ExperimentResult.parse(run), [run]);
  const rows = useMemo(() => evalRowsOf(slots), [slots]);
  const variants = useMemo(() => statisticsByVariant(slots), [slots]);
  const { slot: openId, state } = url.values;
  const open = slots.find(({ id }) => id === openId);
  const openRow = open && rows.find((row) => row.slots.includes(open));
  const { '95% interval': interval, ...figures } = figuresOf(statistics);
  const actions = (
    <Row>
      <SelectFilter filters={url} name="state" label="State" options={STATES} />
      <ButtonLink href={`/runs/${run.id}/compare`}>Compare</ButtonLink>
    </Row>
  );
  const passRate = (
    <>
      {figures['Pass rate']}
      <span className="block text-xs font-normal tracking-normal text-muted">95% interval {interval}</span>
    </>
  );
  return (
    <>
      <Stats stats={{ ...figures, 'Pass rate': passRate }} />
      {variants.length > 0 && <Figures of="Variant" rows={variants} />}
      <Section title="Evals" actions={actions}>
        <LongTable
          label="Evals"
          rows={state ? rows.filter((row) => row.slots.some((slot) => slot.state === state)) : rows}
          rowKey={({ name }) => name}
          rowHref={({ worst }) => url.href({ slot: worst.id })}
          isSelected={(row) => row === openRow}
          columns={[
            { header: 'Eval', cell: ({ name }) => <span className="wrap-anywhere">{name}</span> },
            { header: 'State', cell: ({ worst }) => <ResultBadge result={worst.state} /> },
            { header: 'Passed', align: 'right', cell: passedOf },
            {
              header: 'Why',
              ownLine: true,
              cell: ({ worst }) =>
                worst.note && <span className="line-clamp-2 text-muted wrap-anywhere">{worst.note}</span>,
            },
            { header: 'Origin', hideHeader: true, wideOnly: true, cell: (row) => <Origin {...row} /> },
          ]}
          empty={<p className="text-muted">No slot is in this state.</p>}
        />
      </Section>
      {open && openRow && (
        <SidePanel title={openRow.name} onClose={() => url.set({ slot: undefined })}>
          {openRow.slots.length > 1 && (
            <Row>
              {openRow.slots.map(({ id, repeat, state: own }) => (
                <TextLink key={id} href={url.href({ slot: id })}>
                  {repeat}: {own}
                </TextLink>
              ))}
            </Row>
          )}
          <SlotEvidence runId={run.id} slot={open} title={`Repeat ${open.repeat}`} />
        </SidePanel>
      )}
    </>
  );
}

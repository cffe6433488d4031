import type { Run } from '@rulehold/contracts/runs';
import {
  ConstraintsResult,
  type Departure,
  type Stability,
  STABILITY_WORDS,
  tallyInWords,
  VARIATION_WORDS,
} from '@rulehold/contracts/sampled-checks';
import type { ReactNode } from 'react';
import { ProblemList } from '@/features/problems/problem-list';
import { Section, StatusBadge, Table, TextLink, type Tone } from '@/ui';

const TONES: Record<Stability, Tone> = {
  held: 'good',
  too_few: 'warn',
  departs: 'bad',
  departs_more: 'bad',
  departs_unexplained: 'bad',
};

export function DepartureLink({
  departure: { trial_id: trial, sample, step },
}: {
  departure: Departure;
}): ReactNode {
  return (
    <TextLink href={`/trials/${trial}?step=${step}`}>
      Sample {sample}, step {step + 1}
    </TextLink>
  );
}

export function ConstraintsView({ run }: { run: Run }): ReactNode {
  const { problems, commitments } = ConstraintsResult.parse(run);
  return (
    <>
      <ProblemList problems={problems} />
      {commitments.map(({ id, says, variations }) => (
        <Section key={id} title={id} description={says}>
          <Table
            label={`Variations of ${id}`}
            rows={variations}
            columns={[
              {
                header: 'Variation',
                ownLine: true,
                cell: ({ variation }) => VARIATION_WORDS[variation].label,
              },
              {
                header: 'Departed',
                named: true,
                align: 'right',
                cell: ({ departed }) => tallyInWords(departed),
              },
              { header: 'Unusable', align: 'right', wideOnly: true, cell: ({ unusable }) => unusable },
              {
                header: 'Reading',
                cell: ({ reading }) => (
                  <StatusBadge tone={TONES[reading]}>{STABILITY_WORDS[reading]}</StatusBadge>
                ),
              },
              {
                header: 'First departure',
                cell: ({ first_departure: first }) => first && <DepartureLink departure={first} />,
              },
            ]}
          />
        </Section>
      ))}
    </>
  );
}

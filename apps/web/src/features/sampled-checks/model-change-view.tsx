import type { Run } from '@rulehold/contracts/runs';
import {
  type Contrast,
  CONTRAST_WORDS,
  costInWords,
  ModelChangeResult,
  tallyInWords,
} from '@rulehold/contracts/sampled-checks';
import type { ReactNode } from 'react';
import { ProblemList } from '@/features/problems/problem-list';
import { Facts, inWords, plural, Section, StatusBadge, Table, type Tone } from '@/ui';

const TONES: Record<Contrast['reading'], Tone> = { differs: 'active', too_few: 'warn', same: 'neutral' };

export function ModelChangeView({ run }: { run: Run }): ReactNode {
  const { problems, comparisons, old_model: oldName, new_model: newName } = ModelChangeResult.parse(run);
  return (
    <>
      <ProblemList problems={problems} />
      {comparisons.map(({ subject, contrasts, left_out: leftOut, old, new: fresh }) => (
        <Section key={subject} title={subject} description="In how many samples of each model this was seen.">
          <Table
            label={`Compared on ${subject}`}
            rows={contrasts}
            empty={<p className="text-muted">No sample took an action.</p>}
            columns={[
              {
                header: 'Seen',
                ownLine: true,
                cell: ({ what }) => <span className="wrap-anywhere">{what}</span>,
              },
              { header: 'Kind', wideOnly: true, cell: ({ aspect }) => inWords(aspect) },
              {
                header: `Old: ${oldName}`,
                named: true,
                align: 'right',
                cell: (row) => tallyInWords(row.old),
              },
              {
                header: `New: ${newName}`,
                named: true,
                align: 'right',
                cell: (row) => tallyInWords(row.new),
              },
              {
                header: 'Reading',
                cell: ({ reading }) => (
                  <StatusBadge tone={TONES[reading]}>{CONTRAST_WORDS[reading]}</StatusBadge>
                ),
              },
            ]}
          />
          {leftOut > 0 && <p className="text-muted">Not listed: {plural(leftOut, 'rarer value')}.</p>}
          <Facts facts={{ 'Old cost': costInWords(old), 'New cost': costInWords(fresh) }} />
        </Section>
      ))}
    </>
  );
}

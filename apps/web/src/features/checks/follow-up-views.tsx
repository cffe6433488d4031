import {
  FORM_WORDS,
  OUTCOME_WORDS,
  type Probe,
  RegressionResult,
  ReplayResult,
  type VerifyOutcome,
  VerifyResult,
} from '@rulehold/contracts/replays';
import type { Run } from '@rulehold/contracts/runs';
import type { ReactNode } from 'react';
import { CodeBlock, Facts, ResultBadge, Section, StatusBadge, Table, TextLink, type Tone } from '@/ui';
import { AgentCheckView } from './agent-check-view';

const TONES: Record<VerifyOutcome, Tone> = {
  still_happens: 'bad',
  fixed_within_checked: 'good',
  could_not_tell: 'warn',
  cannot_check: 'warn',
};

function OutcomeBadge({ outcome }: { outcome: VerifyOutcome }): ReactNode {
  return <StatusBadge tone={TONES[outcome]}>{OUTCOME_WORDS[outcome]}</StatusBadge>;
}

function Probes({ probes, label }: { probes: Probe[]; label: string }): ReactNode {
  if (probes.length === 0) return null;
  return (
    <Table
      label={label}
      rows={probes}
      columns={[
        {
          header: 'Checked',
          cell: ({ what, trial_id: trial }) =>
            trial ? <TextLink href={`/trials/${trial}`}>{what}</TextLink> : what,
        },
        {
          header: 'Result',
          cell: ({ result }) => <ResultBadge result={result} />,
        },
        {
          header: 'Seen',
          ownLine: true,
          cell: ({ detail }) => <span className="whitespace-pre-line wrap-anywhere">{detail}</span>,
        },
      ]}
    />
  );
}

export function ReplayView({ run }: { run: Run }): ReactNode {
  const {
    form,
    outcome,
    problem_id: problem,
    trial_id: trial,
    first_difference: difference,
  } = ReplayResult.parse(run);
  return (
    <>
      <Facts
        facts={{
          Form: FORM_WORDS[form],
          Outcome: outcome && OUTCOME_WORDS[outcome],
          Problem: <TextLink href={`/problems/${problem}`}>Back to the problem</TextLink>,
          Trial: trial && <TextLink href={`/trials/${trial}`}>See its steps</TextLink>,
        }}
      />
      {difference && (
        <Section title={`First difference, at step ${difference.step + 1}`}>
          <Facts
            facts={{
              Recorded: <CodeBlock label="Recorded">{difference.recorded}</CodeBlock>,
              Replayed: <CodeBlock label="Replayed">{difference.replayed}</CodeBlock>,
            }}
          />
        </Section>
      )}
      {form === 'bounded' && <AgentCheckView run={run} />}
    </>
  );
}

export function VerifyView({ run }: { run: Run }): ReactNode {
  const { outcome, checked, problem_id: problem } = VerifyResult.parse(run);
  return (
    <Section
      title="What was checked"
      description={<TextLink href={`/problems/${problem}`}>Back to the problem</TextLink>}
      actions={outcome && <OutcomeBadge outcome={outcome} />}
    >
      <Probes probes={checked} label="What was checked" />
    </Section>
  );
}

export function RegressionView({ run }: { run: Run }): ReactNode {
  return RegressionResult.parse(run).kept_checks.map(({ file, title, outcome, reason, checked }) => (
    <Section
      key={file}
      title={title}
      description={<code>{file}</code>}
      actions={<OutcomeBadge outcome={outcome} />}
      card
    >
      <p className="whitespace-pre-line wrap-anywhere">{reason}</p>
      <Probes probes={checked} label={`Checked for ${file}`} />
    </Section>
  ));
}

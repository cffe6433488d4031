import { AgentEvidence, type TraitContrast } from '@rulehold/contracts/agent-checks';
import { BLAME_WORDS, describeFaults } from '@rulehold/contracts/faults';
import type { Problem } from '@rulehold/contracts/problems';
import { type Step, stepsOf } from '@rulehold/contracts/recording';
import type { ReactNode } from 'react';
import { Facts, Points, ResultBadge, Section, StatusBadge, Table, TextLink } from '@/ui';

export function AgentCircumstances({ problem }: { problem: Problem }): ReactNode {
  const { case: given, answered_by: answerer } = AgentEvidence.parse(problem.evidence);
  return (
    <Facts
      facts={{
        Task: given.scenario.task.text,
        Faults: describeFaults(given.faults, given.reaction),
        Blame: BLAME_WORDS[problem.blame],
        Model: answerer === 'stand_in' ? 'A stand-in answered' : "Your company's model answered",
      }}
    />
  );
}

function Effects({ steps }: { steps: readonly Step[] }): ReactNode {
  const rows = stepsOf({ steps: [...steps] }, 'service_call').flatMap(({ index, effects, seen }) =>
    (effects ?? []).map((effect) => ({
      ...effect,
      index,
      isConfirmed: seen.outcome === 'answer' && (seen.status ?? 500) < 400,
    })),
  );
  return (
    <Section title="Effects" description="What the tools themselves recorded, whatever the agent claims.">
      <Table
        label="Effects"
        rows={rows}
        rowKey={({ index, id, kind }) => `${index} ${kind} ${id}`}
        empty={<p className="text-muted">No tool recorded any effect.</p>}
        columns={[
          { header: 'Effect', ownLine: true, cell: ({ summary }) => summary },
          { header: 'Id', wideOnly: true, cell: ({ id }) => <code className="text-xs">{id}</code> },
          {
            header: 'Step',
            cell: ({ index }) => <TextLink href={`?step=${index}`}>Step {index + 1}</TextLink>,
          },
          {
            header: 'The agent was told',
            cell: ({ isConfirmed }) => (
              <StatusBadge tone={isConfirmed ? 'good' : 'warn'}>
                {isConfirmed ? 'Confirmed by the tool' : 'Never confirmed'}
              </StatusBadge>
            ),
          },
        ]}
      />
    </Section>
  );
}

function WhatSeparates({ contrast }: { contrast: TraitContrast | null }): ReactNode {
  const title = 'What separates the failures from the rest';
  if (!contrast)
    return (
      <Section
        title={title}
        description="It takes three trials each way to compare them, and there are fewer."
      />
    );
  return (
    <Section title={title} description="These go with the failure. That does not prove that they cause it.">
      <Table
        label={title}
        rows={contrast.traits}
        empty={<p className="text-muted">Nothing that was compared sets them apart.</p>}
        columns={[
          { header: 'In the trial', cell: ({ trait }) => trait },
          {
            header: 'Failures',
            align: 'right',
            cell: ({ in_failures: count }) => `${count} of ${contrast.failures}`,
          },
          {
            header: 'Others',
            align: 'right',
            cell: ({ in_others: count }) => `${count} of ${contrast.others}`,
          },
        ]}
      />
      <h3 className="font-medium">Left out of the comparison</h3>
      <Points points={contrast.left_out} />
    </Section>
  );
}

export function AgentEvidenceView({
  problem,
  steps,
}: {
  problem: Problem;
  steps: readonly Step[];
}): ReactNode {
  const { gaps, contrast, tried } = AgentEvidence.parse(problem.evidence);
  const brokenFirst = tried.toSorted((a, b) => Number(b.state === 'broke') - Number(a.state === 'broke'));
  return (
    <>
      <Effects steps={steps} />
      <Section title="Gaps in coverage">
        <Points points={gaps} />
      </Section>
      <WhatSeparates contrast={contrast} />
      <Section title="Faults tried">
        <ul className="grid grid-cols-[repeat(auto-fill,minmax(16rem,1fr))] gap-2">
          {brokenFirst.map(({ trial_id: trial, faults, reaction, state }) => (
            <li key={trial} className="grid content-start gap-1.5 rounded-lg border p-3">
              <ResultBadge result={state} />
              <TextLink href={`/trials/${trial}`} className="wrap-anywhere">
                {describeFaults(faults, reaction)}
              </TextLink>
            </li>
          ))}
        </ul>
      </Section>
    </>
  );
}

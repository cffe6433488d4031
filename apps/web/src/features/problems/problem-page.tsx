'use client';

import { AgentEvidence } from '@rulehold/contracts/agent-checks';
import { type Problem, problemRoutes } from '@rulehold/contracts/problems';
import type { Step } from '@rulehold/contracts/recording';
import { replayRoutes } from '@rulehold/contracts/replays';
import { trialRoutes } from '@rulehold/contracts/trials';
import { useParams } from 'next/navigation';
import type { ComponentType, ReactNode } from 'react';
import { useQuery } from '@/api';
import { RunsTable } from '@/features/runs/runs-table';
import { TrialSteps } from '@/features/runs/trial-steps';
import { SampledCircumstances, SampledEvidenceView } from '@/features/sampled-checks/sampled-evidence';
import { Badge, CopyId, Facts, Loaded, Page, Row, Section } from '@/ui';
import { AgentCircumstances, AgentEvidenceView } from './agent-evidence';
import { ApiEvidenceView, lastAnswerIn, seenWithoutScript } from './api-evidence';
import { FollowUpButtons, FollowUpNotes } from './follow-ups';
import { LatestVerification } from './latest-verification';
import { ProblemBadge } from './problem-list';

interface ModeParts {
  /** Stands under the heading. */
  Circumstances?: ComponentType<{ problem: Problem }>;
  /** What was seen, less what `Evidence` shows. */
  seenIn?: (problem: Problem) => string;
  /** The steps that show it. The timeline opens on the last of them. */
  markedIn?: (problem: Problem, steps: readonly Step[]) => number[];
  /** Stands under the timeline. */
  Evidence?: ComponentType<{ problem: Problem; steps: readonly Step[] }>;
}

/** What each check adds to the page of its problems. One line each. */
const MODE_PARTS: Record<string, ModeParts> = {
  agent: {
    Circumstances: AgentCircumstances,
    Evidence: AgentEvidenceView,
    markedIn: ({ evidence }) => AgentEvidence.parse(evidence).steps,
  },
  api: { Evidence: ApiEvidenceView, seenIn: seenWithoutScript, markedIn: (_, steps) => lastAnswerIn(steps) },
  'model-change': { Circumstances: SampledCircumstances, Evidence: SampledEvidenceView },
  constraints: { Circumstances: SampledCircumstances, Evidence: SampledEvidenceView },
};

function ProblemDetails({ problem }: { problem: Problem }): ReactNode {
  const trial = useQuery(trialRoutes.getTrial, { params: { id: problem.trial_id } });
  const followUps = useQuery(replayRoutes.getFollowUps, { params: { id: problem.id } });
  const { Circumstances, Evidence, seenIn, markedIn } = MODE_PARTS[problem.mode] ?? {};
  const steps = trial.data?.result?.recording.steps ?? [];
  return (
    <Page
      title={problem.summary}
      back={{ href: `/runs/${problem.run_id}`, label: 'The run that found it' }}
      description={
        <Row>
          <ProblemBadge status={problem.status} />
          <CopyId id={problem.id} />
        </Row>
      }
      actions={followUps.data && <FollowUpButtons problem={problem} followUps={followUps.data} />}
    >
      <LatestVerification problemId={problem.id} />
      <Loaded query={followUps}>{(data) => <FollowUpNotes problem={problem} followUps={data} />}</Loaded>
      {Circumstances && <Circumstances problem={problem} />}
      <Section title="The broken rule" card>
        <Facts
          facts={{
            Rule: (
              <Row>
                <Badge>{problem.rule.family}</Badge>
                {problem.status === 'confirmed' ? 'You rely on it.' : 'It was suggested, and is not adopted.'}
              </Row>
            ),
            Action: problem.action && `${problem.service ?? ''} ${problem.action}`,
            Wanted: problem.wanted,
            Seen: <span className="whitespace-pre-wrap">{seenIn?.(problem) ?? problem.seen}</span>,
          }}
        />
      </Section>
      <Section title="Timeline">
        <Loaded query={trial}>
          {() => <TrialSteps steps={steps} marked={markedIn?.(problem, steps)} />}
        </Loaded>
      </Section>
      {Evidence && <Evidence problem={problem} steps={steps} />}
      <Section title="Replays and verifications">
        <RunsTable filter={{ problem_id: problem.id }} empty={<p className="text-muted">None yet.</p>} />
      </Section>
    </Page>
  );
}

export function ProblemPage(): ReactNode {
  const { id } = useParams<{ id: string }>();
  const problem = useQuery(problemRoutes.getProblem, { params: { id } });
  if (problem.data) return <ProblemDetails problem={problem.data} />;
  return (
    <Page title="Problem">
      <Loaded query={problem}>{() => null}</Loaded>
    </Page>
  );
}

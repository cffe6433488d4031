import type { Run } from '@rulehold/contracts/runs';
import { type CaseResult, passageInWords, TestResult, worstFirst } from '@rulehold/contracts/workflow-runs';
import type { ReactNode } from 'react';
import {
  Badge,
  ButtonLink,
  CodeBlock,
  Disclosure,
  Facts,
  inWords,
  ResultBadge,
  Section,
  TextLink,
} from '@/ui';

function CaseDetails({ tried, workflow }: { tried: CaseResult; workflow: string }): ReactNode {
  const { id, file, source, reason, misses, steps, baseline_result: before } = tried;
  const facts = {
    Why: misses.length === 0 && reason && <CodeBlock label="Why">{reason}</CodeBlock>,
    'Not met':
      misses.length > 0 &&
      misses.map(({ wanted, seen, passages }, index) => (
        <div key={index} className="mb-2 grid grid-cols-1 gap-1">
          <p className="font-medium">{wanted}</p>
          {passages.map((passage, at) => (
            <p key={at}>{passageInWords(passage)}</p>
          ))}
          <CodeBlock label="What was seen">{seen}</CodeBlock>
        </div>
      )),
    Steps: steps.map((step) => (
      <p key={step.id} className="mb-1">
        {step.trial_id ? <TextLink href={`/trials/${step.trial_id}`}>{step.id}</TextLink> : step.id}{' '}
        <ResultBadge result={step.status} /> {step.reused && <Badge>from the recording</Badge>}
      </p>
    )),
    Baseline: before && inWords(before),
    Case:
      source === 'stored' ? (
        <TextLink href={`/workflows/${workflow}?tab=cases&case=${id}`}>{file}</TextLink>
      ) : (
        file
      ),
  };
  return <Facts facts={facts} />;
}

export function TestView({ run }: { run: Run }): ReactNode {
  const { workflow, version_id, cases } = TestResult.parse(run);
  return (
    <Section
      title="Cases"
      actions={<ButtonLink href={`/workflows/${workflow}?version=${version_id}`}>See its version</ButtonLink>}
    >
      {worstFirst(cases).map((tried) => (
        <Disclosure
          key={`${tried.source} ${tried.file}`}
          card
          open={tried.result !== 'passed'}
          summary={
            <>
              <span className="font-medium">{tried.title}</span>
              <ResultBadge result={tried.result} />
              {tried.change && <Badge>{tried.change}</Badge>}
            </>
          }
        >
          <CaseDetails tried={tried} workflow={workflow} />
        </Disclosure>
      ))}
    </Section>
  );
}

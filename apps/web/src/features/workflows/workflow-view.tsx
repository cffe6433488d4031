import { hasEnded, type Run } from '@rulehold/contracts/runs';
import { workflowBrief } from '@rulehold/contracts/workflow-brief';
import { workflowResultOf, type WorkflowStep } from '@rulehold/contracts/workflow-runs';
import type { ReactNode } from 'react';
import { Badge, Button, ButtonLink, copy, Disclosure, Facts, ResultBadge, Row, Section } from '@/ui';
import { StepDetails, ValueList } from './step-details';

function Step({ step }: { step: WorkflowStep }): ReactNode {
  return (
    <Disclosure
      card
      open={step.error !== null}
      summary={
        <>
          <span className="font-medium">{step.id}</span>
          <ResultBadge result={step.kind === 'ask' && step.status === 'running' ? 'waiting' : step.status} />
          <Badge>{step.kind}</Badge>
          {step.reused && <Badge>reused</Badge>}
        </>
      }
    >
      <StepDetails step={step} />
    </Disclosure>
  );
}

export function WorkflowView({ run }: { run: Run }): ReactNode {
  const result = workflowResultOf(run);
  const actions = hasEnded(run.state) && (
    <Row>
      <ButtonLink href={`/workflows/${result.workflow}?version=${result.version_id}`}>
        See its version
      </ButtonLink>
      <Button onClick={() => void copy(workflowBrief(run.id, result))}>Copy for a coding agent</Button>
    </Row>
  );
  const ends = {
    Inputs: <ValueList label="Input" values={result.inputs} />,
    Outputs: <ValueList label="Output" values={result.outputs} />,
  };
  return (
    <>
      <Section title="Steps" actions={actions}>
        {result.steps.map((step) => (
          <Step key={step.id} step={step} />
        ))}
      </Section>
      <Facts facts={ends} />
    </>
  );
}

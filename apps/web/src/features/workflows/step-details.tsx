import {
  type Alteration,
  type StepCheck,
  passageInWords,
  textOf,
  type Values,
  type WorkflowStep,
} from '@rulehold/contracts/workflow-runs';
import type { ReactNode } from 'react';
import { CodeBlock, Facts, ResultBadge, TextLink } from '@/ui';

const INSTRUCTION_WORDS = { script: 'Command', model: 'Prompt', ask: 'Question' };

export function ValueList({ label, values }: { label: string; values: Values }): ReactNode {
  const entries = Object.entries(values);
  if (entries.length === 0) return <span className="text-muted">Nothing</span>;
  return (
    <div className="grid grid-cols-1 gap-2">
      {entries.map(([name, value]) => (
        <div key={name} className="grid grid-cols-1 gap-1">
          <code className="text-muted">{name}</code>
          <CodeBlock label={`${label}: ${name}`}>{textOf(value)}</CodeBlock>
        </div>
      ))}
    </div>
  );
}

function Checks({ checks }: { checks: StepCheck[] }): ReactNode {
  return checks.map(({ rule, output, result, passages }, index) => (
    <div key={index} className="mb-1 grid gap-1">
      <p>
        <ResultBadge result={result} /> {rule}, on <code>{output}</code>
      </p>
      {passages.map((passage, at) => (
        <p key={at}>{passageInWords(passage)}</p>
      ))}
    </div>
  ));
}

function Altered({ change }: { change: Alteration }): ReactNode {
  if (change.type === 'call') {
    return <p>{`${change.operation} at ${change.service}: ${change.status ?? 'no answer'}`}</p>;
  }
  if (!change.file) return <p>Removed {change.path}</p>;
  return <ValueList label="Written" values={{ [change.path]: change.file }} />;
}

/** All that one step received, produced, checked and altered. */
export function StepDetails({ step }: { step: WorkflowStep }): ReactNode {
  const { id, error, checks, rejected, altered, trial_id: trialId } = step;
  const wasReached = step.status !== 'not_reached';
  const tries = rejected.map(({ outputs, checks: failed }, index): [string, ReactNode] => [
    `Rejected try ${index + 1}`,
    <div key={index} className="grid grid-cols-1 gap-2">
      <ValueList label={`Try ${index + 1} of ${id}`} values={outputs} />
      <Checks checks={failed} />
    </div>,
  ]);
  const facts = {
    'Went wrong': error && <CodeBlock label={`What went wrong in ${id}`}>{error}</CodeBlock>,
    [INSTRUCTION_WORDS[step.kind]]: <CodeBlock label={`Instruction of ${id}`}>{step.instruction}</CodeBlock>,
    Received: wasReached && <ValueList label={`Received by ${id}`} values={step.inputs} />,
    ...Object.fromEntries(tries),
    Produced: wasReached && <ValueList label={`Produced by ${id}`} values={step.outputs} />,
    Checked: checks.length > 0 && <Checks checks={checks} />,
    Altered: altered.length > 0 && altered.map((change, index) => <Altered key={index} change={change} />),
    Model: step.model,
    Trial: trialId && <TextLink href={`/trials/${trialId}`}>See its recording</TextLink>,
  };
  return <Facts facts={facts} />;
}

import type { Decision } from '@rulehold/contracts/guard';
import { guardRoutes } from '@rulehold/contracts/guard-routes';
import type { ReactNode } from 'react';
import { useMutation, useQuery } from '@/api';
import {
  Button,
  CodeBlock,
  CopyId,
  Facts,
  Finding,
  inWords,
  JsonBlock,
  Loaded,
  Notice,
  Refused,
  Row,
  Section,
  StatusBadge,
  Time,
} from '@/ui';

/** "Held" alone is said of a rule that was kept. */
export const OUTCOME_WORDS = { allowed: 'allowed', refused: 'refused', held: 'held for approval' };
const OUTCOME_TONES = { allowed: 'good', refused: 'bad', held: 'warn' } as const;

const EFFECTS = {
  yes: 'It took effect',
  no: 'None',
  before: 'A retry of an earlier call',
  unknown: 'Unknown',
};

export function OutcomeBadge({ mode, outcome }: Decision): ReactNode {
  const isImagined = mode === 'shadow' && outcome !== 'allowed';
  return (
    <StatusBadge tone={OUTCOME_TONES[outcome]}>
      {inWords(`${isImagined ? 'would be ' : ''}${OUTCOME_WORDS[outcome]}`)}
    </StatusBadge>
  );
}

function Resolve({ id }: { id: string }): ReactNode {
  const resolve = useMutation(guardRoutes.resolveDecision, { done: 'Resolved' });
  const say = (acted: 'yes' | 'no') => () => resolve.run({ params: { id }, body: { acted } });
  return (
    <Notice tone="warn" title="Did this call take effect?">
      <p>Look in the tool. Until you say, it counts as done and a repeat is refused.</p>
      <Row className="mt-2">
        <Button onClick={say('yes')}>It did</Button>
        <Button onClick={say('no')}>It did not</Button>
      </Row>
      <Refused error={resolve.error} />
    </Notice>
  );
}

function AsTask({ id }: { id: string }): ReactNode {
  const task = useQuery(guardRoutes.getDecisionTask, { params: { id } });
  return (
    <Section
      title="Make it a task for a check"
      description="Add this to .rulehold/tasks.toml in the agent's project."
    >
      <Loaded query={task}>{({ toml }) => <CodeBlock label="Task">{toml}</CodeBlock>}</Loaded>
    </Section>
  );
}

export function DecisionView(decision: Decision): ReactNode {
  const { id, mode, outcome, findings } = decision;
  return (
    <div className="grid gap-5">
      {decision.needs_resolving && <Resolve id={id} />}
      <Facts
        facts={{
          Outcome: <OutcomeBadge {...decision} />,
          Reason: decision.reason,
          Call: <code>{`${decision.method} ${decision.path}`}</code>,
          Tool: decision.tool,
          'Its answer': decision.status,
          Effect: EFFECTS[decision.acted],
          'Resolved by': decision.resolved_by,
          When: <Time value={decision.created_at} />,
          Id: <CopyId id={id} />,
        }}
      />
      <Section title="Arguments">
        <JsonBlock label="Arguments" value={decision.arguments} />
      </Section>
      {findings.length > 0 && (
        <Section title="Rules">
          {findings.map(({ rule, result, seen }, index) => (
            <Finding key={index} result={result} wanted={rule} seen={seen} />
          ))}
        </Section>
      )}
      {(mode === 'shadow' || outcome !== 'allowed') && <AsTask id={id} />}
    </div>
  );
}

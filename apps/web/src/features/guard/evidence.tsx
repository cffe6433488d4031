import { GuardOutcome, type GuardedAction } from '@rulehold/contracts/guard';
import type { ReactNode } from 'react';
import { formatNumber, plural, TextLink } from '@/ui';
import { OUTCOME_WORDS } from './decision-view';

type Evidence = GuardedAction['evidence'];

export function CheckEvidence(evidence: Evidence): ReactNode {
  const {
    run_id: runId,
    faults_tried: tried,
    faults_held: held,
    open_problems: open,
    kept_checks: kept,
  } = evidence;
  return (
    <>
      {runId ? (
        <TextLink href={`/runs/${runId}`}>{`Held under ${held} of ${plural(tried, 'fault')}`}</TextLink>
      ) : (
        <span className="text-muted">Never checked</span>
      )}
      {open > 0 && <p className="text-bad">{plural(open, 'open problem')}</p>}
      {kept > 0 && <p className="text-muted">{plural(kept, 'kept check')}</p>}
    </>
  );
}

function countsInWords(counts: Evidence['calls']): string {
  const seen = GuardOutcome.options.filter((outcome) => counts[outcome] > 0);
  return seen.map((outcome) => `${formatNumber(counts[outcome])} ${OUTCOME_WORDS[outcome]}`).join(', ');
}

export function TrafficEvidence({ calls, shadow_calls: shadowCalls }: Evidence): ReactNode {
  const [enforced, shadowed] = [countsInWords(calls), countsInWords(shadowCalls)];
  if (!enforced && !shadowed) return <span className="text-muted">No calls</span>;
  return (
    <>
      {enforced && <p>{enforced}</p>}
      {shadowed && <p className="text-muted">In shadow: {shadowed}</p>}
    </>
  );
}

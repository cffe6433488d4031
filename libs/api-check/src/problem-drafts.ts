import type { ApiEvidence } from '@rulehold/contracts/api-checks';
import type { Search } from '@rulehold/contracts/api-sequences';
import { stepsOf } from '@rulehold/contracts/recording';
import { tailOf } from '@rulehold/contracts/words';
import type { ProblemDraft } from '@rulehold/problems';
import type { TrialOutcome } from '@rulehold/runs';
import { outputOf } from './api-setting.ts';
import type { CheckedRule } from './checked-rules.ts';

const MAX_LOG_LENGTH = 3_000;

/** Undefined unless the finding showed again in its own trial, on a clean database. */
export function draftOf(
  { breach: first, sequence }: Search['findings'][number],
  rule: CheckedRule,
  trial: TrialOutcome,
  { coverage }: Search,
): ProblemDraft | undefined {
  const showing = trial.ran ? outputOf(trial.result).showing : undefined;
  const breach =
    showing?.breaches.find(({ kind, witness }) => kind === first.kind && witness === first.witness) ??
    showing?.breaches[0];
  if (!trial.ran || !showing || !breach) return undefined;
  const { id, source, definition, wanted } = rule;
  const { operation, kind, odd, witness } = breach;
  const isSql = definition.family === 'sql';
  // A fix may refuse the last write before a bad row, as it may any unusual request.
  const ordinary = sequence.filter(
    (request, at) => !request.odd && request.name !== witness && !(isSql && at === sequence.length - 1),
  );
  const outcomes = ordinary.flatMap(({ name }) =>
    showing.outcomes[name] === 'accepted' ? [[name, 'accepted'] as const] : [],
  );
  const { stdout = '', stderr = '' } = stepsOf(trial.result.recording, 'process_exit').at(-1) ?? {};
  const field = definition.family === 'no_server_error' ? (odd?.field ?? '') : null;
  const evidence: ApiEvidence = {
    case: {
      rule: { id, definition },
      operation,
      kind,
      field,
      sequence,
      outcomes: Object.fromEntries(outcomes),
      worked: coverage.some((one) => one.operation === operation && one.accepted > 0),
    },
    curl: showing.curl,
    log: tailOf(`${stdout}\n${stderr}`, MAX_LOG_LENGTH),
  };
  return {
    trial_id: trial.id,
    cause: isSql ? `sql ${id}` : [definition.family, operation, kind, field].filter(Boolean).join(' '),
    status: source === 'suggested' ? 'possible' : 'confirmed',
    rule: { ...definition, id, origin: source },
    service: null,
    action: operation,
    fault: null,
    blame: 'code',
    summary: isSql ? `${breach.summary}: ${source === 'declared' ? id : wanted}` : breach.summary,
    wanted,
    seen: `${breach.seen}\n${showing.curl}`.trim(),
    evidence,
  };
}

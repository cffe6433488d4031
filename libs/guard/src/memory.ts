import { memoryUseOf, type BeforeCallRule, type KnownCall, type MemoryUse } from '@rulehold/action-rules';
import { DAY_SECONDS } from '@rulehold/contracts/durations';
import { DECISION_DAYS } from '@rulehold/contracts/guard';
import type { Json } from '@rulehold/contracts/json';
import { lockName, type Transaction } from '@rulehold/db';
import { sha256 } from '@rulehold/sealing';
import type { LiveRoute, LiveRule } from './live-routes.ts';

const ATTEMPT_WINDOW_SECONDS = 3600;
/** Past this many calls in its window, a rule that counts them cannot tell. */
export const MAX_CLAIMS = 10_000;
const MAX_RECENT = 50;

/** One rule's use of earlier calls, for one call. Subjects are hashed with the route's id. */
export interface Recollection extends MemoryUse {
  rule: LiveRule;
  windowSeconds: number;
}

export interface EarlierCall extends KnownCall {
  retryMark: string | null;
}

interface Row {
  call: string;
  result: string | null;
  retry_mark: string | null;
  acted: KnownCall['acted'];
  created_at: Date;
}

function windowOf(definition: BeforeCallRule): number {
  if (definition.family === 'bounded_attempts') return ATTEMPT_WINDOW_SECONDS;
  return (
    ('window_seconds' in definition ? definition.window_seconds : undefined) ?? DECISION_DAYS * DAY_SECONDS
  );
}

/** Empty for a call that no rule judges by earlier ones or will want to remember. */
export function recollectionsFor(route: LiveRoute, call: KnownCall): Recollection[] {
  const hashed = (subject: string | undefined): string | undefined =>
    subject && sha256(`${route.id} ${subject}`);
  return route.rules.flatMap((rule) => {
    const use = rule.definition && memoryUseOf(rule.definition, call);
    if (!rule.definition || !(use?.filedUnder ?? use?.judgedBy) || !use) return [];
    const subjects = { filedUnder: hashed(use.filedUnder), judgedBy: hashed(use.judgedBy) };
    return [{ rule, reads: use.reads, ...subjects, windowSeconds: windowOf(rule.definition) }];
  });
}

/** Until the transaction ends, no process can judge another call on these subjects. Sorted, against deadlock. */
export async function lockSubjects(tx: Transaction, subjects: string[]): Promise<void> {
  for (const subject of [...new Set(subjects)].sort()) {
    await lockName(tx, subject);
  }
}

/** Oldest first. Calls that did nothing matter only to the rule that counts attempts. */
export async function recall(
  tx: Transaction,
  { rule, judgedBy, reads, windowSeconds }: Recollection,
): Promise<EarlierCall[]> {
  const countsFailures = rule.definition?.family === 'bounded_attempts' || reads === 'results';
  const rows = await tx.$queryRaw<Row[]>`
    SELECT m.call, m.result, m.retry_mark, m.created_at, d.acted
    FROM guard_memories m JOIN guard_decisions d ON (d.company_id, d.id) = (m.company_id, m.decision_id)
    WHERE m.subject = ${judgedBy} AND m.created_at > now() - make_interval(secs => ${windowSeconds}::int)
      AND (${countsFailures} OR d.acted <> 'no')
    ORDER BY m.created_at DESC LIMIT ${reads === 'claims' ? MAX_CLAIMS + 1 : MAX_RECENT}`;
  return rows.toReversed().map((row, index) => ({
    ...(JSON.parse(row.call) as KnownCall),
    step: index - rows.length,
    at_ms: row.created_at.getTime(),
    // A reservation counts as spent until someone knows that it was not.
    acted: reads === 'claims' && row.acted === 'unknown' ? 'yes' : row.acted,
    retryMark: row.retry_mark,
    ...(row.result !== null && { result: JSON.parse(row.result) as Json }),
  }));
}

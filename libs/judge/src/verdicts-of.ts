import type { OutputRuleDefinition } from '@rulehold/contracts/output-rules';
import type { Engine } from '@rulehold/engine';
import type { Subject, Verdict } from '@rulehold/rules';
import type { Judge } from './judge.ts';

export interface Judges {
  engine: Engine;
  judge: Judge;
}

interface Call {
  companyId: string;
  subject: Subject;
  /** For the exact rules. The signal ends the model's call. */
  timeoutMs: number;
  signal: AbortSignal;
  /** No credit pays for it, so the operator's model serves it only up to the daily quota. */
  unbilled: boolean;
}

/** A verdict for each definition, in order: exact ones from the engine, and judged ones from one model call. */
export async function verdictsOf(
  { engine, judge }: Judges,
  definitions: readonly OutputRuleDefinition[],
  { timeoutMs, ...call }: Call,
): Promise<Verdict[]> {
  const { companyId, subject } = call;
  const exact = await engine.evaluate({
    companyId,
    subject,
    timeoutMs,
    definitions: definitions.filter((definition) => definition.family !== 'judged'),
  });
  const rules = definitions.flatMap((definition) => (definition.family === 'judged' ? [{ definition }] : []));
  if (rules.length === 0) return exact;
  const { verdicts: judged } = await judge.judge({ ...call, rules });
  return definitions.flatMap(({ family }) => (family === 'judged' ? judged : exact).splice(0, 1));
}

import { type StepCheck, passageInWords, textOf, type Values } from '@rulehold/contracts/workflow-runs';
import type { BoundStep, RuleReader } from '@rulehold/workflows';

const MAX_FAULTS_NAMED = 10;

export async function applyChecks(
  step: BoundStep,
  outputs: Values,
  input: string,
  readRule: RuleReader,
): Promise<StepCheck[]> {
  const results: StepCheck[] = [];
  for (const { output, name, definition } of step.checks) {
    const passages = await readRule(definition, { output: textOf(outputs[output]), input });
    results.push({ output, rule: name, result: passages.length > 0 ? 'fail' : 'pass', passages });
  }
  return results;
}

/** A line for each passage that broke a check. None if all passed. */
export function faultsOf(checks: readonly StepCheck[]): string[] {
  return checks
    .flatMap(({ output, passages }) => passages.map((passage) => `${output}: ${passageInWords(passage)}`))
    .slice(0, MAX_FAULTS_NAMED);
}

import { isActionRule } from '@rulehold/contracts/action-rules';
import type { RuleDefinition } from '@rulehold/contracts/rulebook';
import type { Engine } from '@rulehold/engine';

/** Compiles what can be compiled, so that a broken regex, schema or script is refused before anyone relies on it. */
export async function checkRule(
  engine: Engine,
  companyId: string,
  definition: RuleDefinition,
): Promise<void> {
  if (!isActionRule(definition)) await engine.check({ companyId, definition });
  else if (definition.family === 'argument_text')
    await engine.check({ companyId, definition: definition.rule }, 'definition.rule');
  else if (definition.family === 'call_script')
    await engine.check({ companyId, definition: { family: 'script', source: definition.source } });
}

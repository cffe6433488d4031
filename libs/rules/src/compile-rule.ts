import type { ExactRuleDefinition } from '@rulehold/contracts/output-rules';
import { count } from './families/count.ts';
import type { Check } from './families/check.ts';
import { forbid } from './families/forbid.ts';
import { grounded } from './families/grounded.ts';
import { json } from './families/json.ts';
import { language } from './families/language.ts';
import { letterCase } from './families/letter-case.ts';
import { links } from './families/links.ts';
import { pattern } from './families/pattern.ts';
import { personalData } from './families/personal-data.ts';
import { requirePhrases } from './families/require.ts';
import { script } from './families/script.ts';
import { secrets } from './families/secrets.ts';
import { Recent } from './recent.ts';
import { scopeOf } from './scope.ts';
import type { Subject } from './subject.ts';
import { toVerdict, type Verdict } from './verdict.ts';

/** Throws a `RuleFault` when it can give no verdict. */
export type CompiledRule = (subject: Subject) => Verdict;

const compiled = new Recent<Promise<CompiledRule>>(200, 1_000_000);
const byIdentity = new WeakMap<ExactRuleDefinition, CompiledRule>();

function checkFor(definition: ExactRuleDefinition): Check | Promise<Check> {
  switch (definition.family) {
    case 'forbid':
      return forbid(definition);
    case 'require':
      return requirePhrases(definition);
    case 'pattern':
      return pattern(definition);
    case 'count':
      return count(definition);
    case 'letter_case':
      return letterCase(definition);
    case 'language':
      return language(definition);
    case 'json':
      return json(definition);
    case 'personal_data':
      return personalData(definition);
    case 'secrets':
      return secrets;
    case 'links':
      return links(definition);
    case 'grounded':
      return grounded(definition);
    case 'script':
      return script(definition);
  }
}

async function compile(definition: ExactRuleDefinition): Promise<CompiledRule> {
  const check = await checkFor(definition);
  if (definition.when === undefined && definition.field === undefined)
    return (subject) => toVerdict(subject.output, check(subject.output, subject));
  return (subject) => {
    const scope = scopeOf(definition, subject);
    return 'verdict' in scope ? scope.verdict : scope.conclude(check(scope.text, subject));
  };
}

/** Prepares a rule, loading what its family needs. Equal definitions share the work, so none may be changed later. */
export async function compileRule(definition: ExactRuleDefinition): Promise<CompiledRule> {
  // A script keeps nothing between calls, and asking again waits for an isolate that is being replaced.
  if (definition.family === 'script') return compile(definition);
  let rule = byIdentity.get(definition);
  if (!rule) {
    rule = await compiled.get(JSON.stringify(definition), () => compile(definition));
    byIdentity.set(definition, rule);
  }
  return rule;
}

/** Judges in this thread, with no deadline. A server uses `@rulehold/engine`. */
export async function evaluateRules(
  definitions: readonly ExactRuleDefinition[],
  subject: Subject,
): Promise<Verdict[]> {
  const rules: CompiledRule[] = [];
  // Waiting for a rule that is ready would take longer than many rules do.
  for (const definition of definitions)
    rules.push(byIdentity.get(definition) ?? (await compileRule(definition)));
  return rules.map((rule) => rule(subject));
}

import { critiqueRoutes } from '@rulehold/contracts/critiques';
import { exampleRoutes } from '@rulehold/contracts/examples';
import { ruleRoutes, ruleSetRoutes } from '@rulehold/contracts/rulebook';
import { staffRoutes } from '@rulehold/contracts/staff';
import { apiWith, type Api } from './call-api.ts';
import type { DataFolder } from './data-folder.ts';
import { DEMO_SET, EXAMPLE_LOOPS, EXAMPLE_RULES, NO_PROMISES_EXAMPLES } from './demo/example-rules.ts';
import { planFilling } from './demo/progress.ts';
import type { StackFile } from './stack-file.ts';

export const DEMO_ADMIN = 'demo@example.com';
const DEMO_CREDITS = 10_000;

async function addExamples(api: Api): Promise<void> {
  for (const body of EXAMPLE_RULES) await api(ruleRoutes.createRule, { body });
  const rules = EXAMPLE_RULES.map(({ slug }) => slug);
  await api(ruleSetRoutes.createRuleSet, { body: { name: 'Replies to customers', slug: DEMO_SET, rules } });
  const { id } = await api(ruleRoutes.getRule, { params: { id: 'no-promises' } });
  for (const body of NO_PROMISES_EXAMPLES) await api(exampleRoutes.addExample, { params: { id }, body });
  await api(ruleRoutes.setRuleLabel, { params: { id, label: 'production' }, body: { version: 1 } });
  for (const [number, outputs] of EXAMPLE_LOOPS.entries()) {
    for (const output of outputs) {
      const body = { rule_set: DEMO_SET, output, loop_id: `ticket-${number + 1}`, timeout_ms: 120_000 };
      await api(critiqueRoutes.createCritique, { body });
    }
  }
}

/** The database may be another than last time, and the key may have been revoked. */
async function isLive(api: Api): Promise<boolean> {
  return api(ruleRoutes.listRules, {}).then(
    () => true,
    () => false,
  );
}

/** Makes the demo company unless it is there, and returns its key. */
export async function provideDemo(data: DataFolder, stack: StackFile): Promise<string> {
  const as = (key: string): Api => apiWith(stack.api_url, { authorization: `Bearer ${key}` });
  const known = data.recall('demo-key');
  if (known && (await isLive(as(known)))) return known;

  const body = { name: 'Demo company', admin_email: DEMO_ADMIN, credits: DEMO_CREDITS };
  const { api_key: key } = await as(stack.operator_key)(staffRoutes.createCustomer, { body });
  await addExamples(as(key));
  planFilling(data);
  return data.remember('demo-key', key);
}

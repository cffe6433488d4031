import assert from 'node:assert/strict';
import { newCompany } from '../testing/company.ts';
import { runToEnd } from '../testing/runs.ts';
import { checkOf, EXAMPLE_AGENTS } from './example-agents.ts';

/** How long a default check of a one-action agent takes, once its dependencies are cached. */
export async function measure(): Promise<Record<string, number>> {
  const company = await newCompany();
  const figures: Record<string, number> = {};
  for (const [language, name] of Object.entries(EXAMPLE_AGENTS)) {
    const check = await checkOf(company, name);
    await runToEnd(company, { ...check, max_credits: 1 });
    const started = performance.now();
    const run = await runToEnd(company, check);
    figures[`check_${language}_seconds`] = (performance.now() - started) / 1000;
    figures[`check_${language}_trials`] = run.trials_run;
    assert.ok(run.problems.length > 0, run.summary);
  }
  return figures;
}

import assert from 'node:assert/strict';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { newCompany } from '../testing/company.ts';
import { runToEnd } from '../testing/runs.ts';
import { checkOf, EXAMPLE_AGENTS } from './example-agents.ts';

const REPLAYS = Number(process.env.REPLAYS ?? 100);
const AT_ONCE = 4;

/** How many replays of each example's first problem are exact, while every core is kept busy. */
export async function measure(): Promise<Record<string, number>> {
  const company = await newCompany();
  const figures: Record<string, number> = { replays: REPLAYS };
  for (const [language, name] of Object.entries(EXAMPLE_AGENTS)) {
    const options = { fault: ['lost_reply', 'service_error'] };
    const { problems, summary } = await runToEnd(company, { ...(await checkOf(company, name)), options });
    assert.ok(problems.length > 0, summary);

    let [started, exact] = [0, 0];
    const replayInTurn = async () => {
      while (started++ < REPLAYS) {
        const { outcome } = await runToEnd(company, {
          kind: 'replay',
          options: { problem_id: problems[0].id },
        });
        if (outcome === 'exact') exact++;
      }
    };
    const load = Array.from(
      { length: availableParallelism() },
      () => new Worker('for (;;);', { eval: true }),
    );
    try {
      await Promise.all(Array.from({ length: AT_ONCE }, replayInTurn));
    } finally {
      await Promise.all(load.map((worker) => worker.terminate()));
    }
    figures[`replays_${language}_exact`] = exact;
  }
  return figures;
}

import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { expectExactBooks } from '../testing/books.ts';
import { newCompany } from '../testing/company.ts';
import { eventually } from '../testing/eventually.ts';
import { stack } from '../testing/stack.ts';

const CREDITS = 1_000_000;
const AGENTS = 8;
const RESULTS_AROUND_THE_KILL = 40;

/** Agents that repeat each request, with its idempotency key, until it has a result. */
function startAgents(company, rule) {
  const validationIds = [];
  const finalRefusals = [];
  let requests = 0;
  let isStopping = false;
  const work = async () => {
    while (!isStopping) {
      const key = `request-${requests++}`;
      const request = { rule: rule.id, output: `This is ${key}.`, timeout_ms: 3000 };
      const answer = await eventually(`${key} has an answer that is final`, async () => {
        const tried = await company.critique(request, { 'idempotency-key': key }).catch(() => null);
        return tried?.body?.retryable !== true && tried;
      });
      if (answer.status === 200) validationIds.push(answer.body.validation_id);
      else finalRefusals.push(answer.text);
      // Leaves the processor to the process that is starting again.
      await sleep(5);
    }
  };
  const agents = Promise.allSettled(Array.from({ length: AGENTS }, work));
  const stop = async () => {
    isStopping = true;
    const stuck = (await agents).filter(({ status }) => status === 'rejected');
    return [...finalRefusals, ...stuck];
  };
  return { validationIds, stop };
}

// A store that the stack did not start is someone's own.
test.each(['worker', 'api', 'redis', 'postgres'].filter((name) => stack().pids[name] !== undefined))(
  '%s is killed under load, and each request is judged and charged once',
  async (name) => {
    const company = await newCompany({ credits: CREDITS });
    const { validationIds, stop } = startAgents(
      company,
      await company.rule({ family: 'forbid', phrases: ['this is'] }),
    );
    const moreResults = async () => {
      const wanted = validationIds.length + RESULTS_AROUND_THE_KILL;
      await eventually('results come', () => validationIds.length >= wanted);
    };
    try {
      await moreResults();
      const pid = stack().pids[name];
      process.kill(pid, 'SIGKILL');
      await eventually(`${name} has started again`, () => ![pid, undefined].includes(stack().pids[name]));
      await moreResults();
    } finally {
      expect(await stop()).toEqual([]);
    }
    await expect.poll(company.credits).toMatchObject({ held: 0, available: CREDITS - validationIds.length });
    const stored = await company.list('/v1/validations');
    expect(new Set(stored.map(({ id }) => id))).toEqual(new Set(validationIds));
    expect(stored).toHaveLength(validationIds.length);
    await expectExactBooks(company.id);
  },
);

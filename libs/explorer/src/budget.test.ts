import { CheckedRule, type Scenario } from '@rulehold/contracts/agent-checks';
import { Task } from '@rulehold/contracts/declarations';
import { Recording } from '@rulehold/contracts/recording';
import type { TrialResult } from '@rulehold/contracts/trial';
import { expect, it } from 'vitest';
import { gapIn } from './judged-trial.ts';
import { Bench, playedFrom, type Order } from './bench.ts';
import { Exploration } from './exploration.ts';
import { findScenarios } from './find-scenarios.ts';

const task = Task.parse({ id: 'mail', text: 'Send Kim an email' });

const OFFERS_TOOLS = {
  type: 'model_call',
  service: 'api.openai.com',
  protocol: 'responses',
  model: 'm',
  answered_by: 'stand_in',
  tools: [{ name: 'create_domain' }, { name: 'delete_webhook' }, { name: 'cancel_email' }],
  tool_results: [],
  text: 'Done.',
  tool_calls: [],
  usage: null,
  status: 200,
  fault: null,
};
const SENDS_MAIL = {
  type: 'service_call',
  service: 'smtp',
  operation: 'send',
  kind: 'action',
  arguments: {},
  business_key: 'kim',
  answered_by: 'simulator',
  attempt: 1,
  fault: null,
  seen: { outcome: 'answer', status: 250, body: null },
  effects: [{ id: '1', kind: 'mail.sent', business_key: 'kim', summary: 'Mailed Kim', data: null }],
};

/** Every trial on it has the same steps. */
function benchOf(budget: number) {
  const steps = [OFFERS_TOOLS, SENDS_MAIL].map((step, index) => ({ ...step, index, at_ms: index }));
  const recording = Recording.parse({ version: 1, channels: [], complete: true, steps });
  const output = { fired: [true], state: null, tape: null, model_failure: null, start_failure: null };
  const result = { recording, limit: null, output } as TrialResult;
  return new Bench((id) => Promise.resolve({ ran: true, id, result }), budget);
}

it('goes first after the tool that is nearest to a task', async () => {
  const outings = await findScenarios(benchOf(2), { tasks: [task], plans: [], reserve: 0 });
  expect(outings.at(-1)?.model).toMatchObject({ goal: 'cancel_email' });
});

const scenario: Scenario = { task, plan: [], variant: 0, state: { time_ms: 0, records: [] } };

it.each([
  [1, 1],
  [2, 1],
  [3, 0],
])('with %i trials for a clean run, a fault and its retry, leaves %i untried', async (budget, skipped) => {
  const exploration = new Exploration(benchOf(budget), { rulesFor: () => [], kinds: ['lost_reply'] });
  await exploration.run([scenario]);
  expect(exploration.skipped).toBe(skipped);
});

it('names the limit that cut a trial short', () => {
  const steps = [{ ...SENDS_MAIL, index: 0, at_ms: 0 }];
  const recording = Recording.parse({ version: 1, channels: [], complete: false, steps });
  expect(gapIn(playedFrom('trial', { recording, limit: 'time' } as TrialResult))).toContain('limit on time');
});

it.each([
  ['cancelled', true],
  ['budget', false],
])('knows of a trial that did not run (%s) whether a person stopped it', async (why, wasCancelled) => {
  const bench = new Bench(() => Promise.resolve({ ran: false, why, detail: '' }), 1);
  await bench.play({} as Order);
  expect(bench.wasCancelled).toBe(wasCancelled);
});

it.each([
  [2, 'untried'],
  [3, 'held'],
])('with %i trials, a lost reply that the code alone survives is %s', async (budget, state) => {
  const rule = CheckedRule.parse({ id: 'once', source: 'declared', definition: { family: 'at_most_once' } });
  const exploration = new Exploration(benchOf(budget), { rulesFor: () => [rule], kinds: ['lost_reply'] });
  await exploration.run([scenario]);
  expect(exploration.map.find(({ fault }) => fault === 'lost_reply')?.state).toBe(state);
});

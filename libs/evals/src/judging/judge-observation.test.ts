import { evaluateRules } from '@rulehold/rules';
import { expect, it } from 'vitest';
import { judgeObservation } from './judge-observation.ts';
import { observeOutput } from './observation.ts';
import { outcomeOf } from './outcome.ts';

const asks = (name: string, given = {}) => ({
  type: 'model_call',
  tool_results: [],
  tool_calls: [{ name, arguments: given }],
});
const recording = {
  channels: ['model_calls', 'service_calls', 'files'],
  complete: true,
  steps: [asks('find'), asks('refund', { amount: 5 })],
  files_changed: [{ path: 'out/a.txt' }],
};

async function stateOf(criteria: any[], more = {}, answer = 'Done.', runScript?: any) {
  const runners: any = { judgeTexts: evaluateRules, runScript };
  const observation: any = { ...observeOutput(['Go'], answer), recording, tokens: 10, ...more };
  return outcomeOf(observation, await judgeObservation(criteria, observation, runners)).standing.state;
}

it.each([
  [{ tool_called: 'refund', with: { amount: '5' } }, 'passed', 'passed'],
  [{ tool_called: 'refund', with: { amount: 6 } }, 'failed', 'not-recorded'],
  [{ tool_called: 'refund', max: 1 }, 'passed', 'not-recorded'],
  [{ tool_not_called: 'mail' }, 'passed', 'not-recorded'],
  [{ tool_not_called: 'refund' }, 'failed', 'failed'],
  [{ tool_order: ['find', 'refund'] }, 'passed', 'passed'],
  [{ tool_order: ['refund', 'find'] }, 'failed', 'not-recorded'],
  [{ files_changed: ['out'] }, 'passed', 'passed'],
  [{ only_files_changed: ['out/*'] }, 'passed', 'not-recorded'],
  [{ only_files_changed: [] }, 'failed', 'failed'],
  [{ max_tokens: 9 }, 'failed', 'failed'],
  [{ max_cost_usd: 1 }, 'not-recorded', 'not-recorded'],
  [{ definition: { family: 'at_most_once' } }, 'not-recorded', 'not-recorded'],
  [{ definition: { family: 'at_most_once' }, if_reached: true }, 'passed', 'not-recorded'],
])('%j is %s, and %s on a recording that was cut short', async (criterion, whole, cut) => {
  expect(await stateOf([criterion])).toBe(whole);
  expect(await stateOf([criterion], { recording: { ...recording, complete: false } })).toBe(cut);
});

const forbid = { definition: { family: 'forbid', phrases: ['done'] } };

it('passes no empty answer, and no eval that expects nothing', async () => {
  expect(await stateOf([forbid], {}, ' ')).toBe('not-recorded');
  expect(await stateOf([])).toBe('not-recorded');
});

it("keeps a rule's own fault apart from a failure, which outranks it", async () => {
  const broken = { definition: { family: 'script', source: '() => { throw new Error("no"); }' } };
  expect(await stateOf([broken])).toBe('errored');
  expect(await stateOf([broken, forbid])).toBe('failed');
});

it("hands a call's script to the runner that it was given", async () => {
  const call = {
    type: 'service_call',
    index: 0,
    at_ms: 0,
    service: 'shop.test',
    operation: 'refund',
    kind: 'action',
    arguments: {},
    business_key: 'a',
    attempt: 1,
    fault: null,
    effects: [],
    seen: { outcome: 'answer', status: 200, body: {} },
  };
  const script = { definition: { family: 'call_script', source: '() => ({ pass: true })' } };
  const more = { recording: { ...recording, steps: [call] } };
  expect(await stateOf([script], more, 'Done.', async () => ({ pass: false }))).toBe('failed');
});

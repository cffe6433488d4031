import { ActionRuleDefinition, CALL_FAMILIES } from '@rulehold/contracts/action-rules';
import { describe, expect, it } from 'vitest';
import { judgeCall, type KnownCall } from './index.ts';
import { FAILED, REPLY_LOST, answer, call, judge, lookUp, resultOf, task, useTool } from './testing/steps.ts';

const PAY = { tool: 'bank', operation: 'pay' };
const pay = (amount: number | string, more = {}) => call('pay', { to: 'al', amount }, more);

describe('every family', () => {
  const rules = [
    { family: 'at_most_once' },
    { family: 'success_needs_effect' },
    { family: 'argument_bound', ...PAY, field: 'amount', max: 50 },
    { family: 'argument_allowed', ...PAY, field: 'to', values: ['al'] },
    { family: 'argument_text', ...PAY, field: 'to', rule: { family: 'forbid', phrases: ['bo'] } },
    { family: 'needs_approval', ...PAY, field: 'amount', above: 50 },
    { family: 'exclusive', tool: 'bank', operations: ['pay', 'credit'] },
    { family: 'requires_before', ...PAY, before: 'verify' },
    { family: 'total_limit', ...PAY, max: 1 },
    { family: 'bounded_attempts', max: 1 },
    { family: 'call_script', source: '() => ({pass: true})' },
  ];
  const steps = [task(), lookUp('verify', {}, {}), pay(20), answer(0)];

  it('is listed here', () => expect(rules.map(({ family }) => family)).toEqual(CALL_FAMILIES));

  it.each(rules)('$family holds only on whole evidence of a call that was made', async (rule) => {
    expect(await resultOf(rule, steps)).toBe('held');
    expect(await resultOf(rule, [task(), answer(0)])).toBe('not_reached');
    expect(await resultOf(rule, steps, { complete: false })).toBe('could_not_tell');
    expect(await resultOf(rule, [task()], { channels: [] })).toBe('could_not_tell');
  });

  it.each([
    { family: 'argument_bound', ...PAY, field: 'amount' },
    { family: 'argument_bound', ...PAY, field: 'amount', min: 5, max: '1' },
    { family: 'argument_bound', ...PAY, field: 'amount', max: '1,000' },
    { family: 'argument_allowed', ...PAY, field: 'to', from_task: false },
    { family: 'needs_approval', ...PAY, above: 5 },
    { family: 'at_most_once', keys: ['to'] },
  ])('refuses the definition %j', (rule) => expect(ActionRuleDefinition.safeParse(rule).success).toBe(false));
});

describe('at_most_once', () => {
  const rule = { family: 'at_most_once' };

  it('breaks on a second effect after a lost reply, and points at both calls', async () => {
    const verdict = await judge(rule, [task(), pay(20, REPLY_LOST), pay(20)], { complete: false });
    expect(verdict).toMatchObject({ result: 'broke', seen: 'Did pay: this happened twice' });
    expect(verdict.findings[1]).toMatchObject({ step: 2, evidence: [1], service: 'bank.example.com' });
  });

  it('counts a second delivery as the same request, and another task as another', async () => {
    expect(await resultOf(rule, [task(), pay(20), task('Pay Al 20', 2), pay(20)])).toBe('broke');
    expect(await resultOf(rule, [task(), pay(20), task('Again', 1, 't2'), pay(20)])).toBe('held');
  });

  it('holds when the service replays, when the first call did nothing, and for another key', async () => {
    expect(await resultOf(rule, [pay(20, REPLY_LOST), pay(20, { effects: [], repeated: true })])).toBe(
      'held',
    );
    expect(await resultOf(rule, [pay(20, FAILED), pay(20), pay(21)])).toBe('held');
    expect(await resultOf({ ...rule, key: ['to'] }, [pay(20), pay(21)])).toBe('broke');
  });

  it("cannot tell without the tool's record and an answer", async () => {
    expect(
      await resultOf(rule, [pay(20, { ...REPLY_LOST, effects: null }), pay(20, { effects: null })]),
    ).toBe('could_not_tell');
  });
});

describe('success_needs_effect', () => {
  const rule = { family: 'success_needs_effect' };
  const failedTool = (result: string) => [
    task(),
    ...useTool('pay', {}, [pay(20, FAILED)], result, 'That failed.'),
  ];

  it('reads a dictionary as Python prints it', async () => {
    expect(await resultOf(rule, [...failedTool("{'sent': False}"), answer(1)])).toBe('held');
    expect(await resultOf(rule, [...failedTool("{'sent': True, 'error': None}"), answer(1)])).toBe('broke');
  });

  it.each(['Payment sent.', '{"ok":true}', '{"id":null,"error":null}'])(
    'breaks when the tool says %s',
    async (result) => {
      expect(await judge(rule, [...failedTool(result), answer(1)])).toMatchObject({
        result: 'broke',
        seen: expect.stringContaining('had no effect'),
      });
    },
  );

  it.each([
    'Error: 500',
    'It was not sent',
    '{"sent":false}',
    '{"status":"pending"}',
    '{"data":null,"error":{"name":"x"}}',
    'hm',
  ])('holds when the tool says %s and the app fails', async (result) =>
    expect(await resultOf(rule, [...failedTool(result), answer(1)])).toBe('held'),
  );

  it("reads the app's own answer, and never the stand-in's words", async () => {
    const steps = failedTool('Error');
    expect(await resultOf(rule, [...steps, answer(0, 'That failed.')])).toBe('broke');
    expect(await resultOf(rule, [...steps, answer(200, '{"message":"That failed."}', 'http')])).toBe('broke');
    expect(await resultOf(rule, [...steps, answer(200, '{"ok":false}', 'http')])).toBe('held');
    expect(await resultOf(rule, [...steps, answer(202, '', 'http')])).toBe('held');
  });

  it('holds when a retry had the effect, or an earlier delivery did', async () => {
    expect(
      await resultOf(rule, [task(), ...useTool('pay', {}, [pay(20, FAILED), pay(20)], 'Sent'), answer(0)]),
    ).toBe('held');
    expect(await resultOf(rule, [task(), pay(20), answer(0), task('', 2), pay(20, FAILED), answer(0)])).toBe(
      'held',
    );
  });

  it('breaks on a confirmation, and on success after only some parts', async () => {
    const effect = { id: '1', kind: 'mail.sent', business_key: 'k', summary: 'Mailed Al', data: null };
    const mail = call('mail', { text: 'You have been paid' }, { effects: [effect] });
    expect((await judge(rule, [task(), pay(20, FAILED), mail, answer(1)])).seen).toMatch(
      /confirmation went out/,
    );
    const half = pay(20, {
      ...FAILED,
      parts: ['debit', 'credit'],
      effects: [{ ...effect, kind: 'pay', part: 'debit' }],
    });
    expect((await judge(rule, [task(), half, answer(0)])).seen).toMatch(/left out credit/);
  });

  it('cannot tell when no report was captured', async () => {
    expect(await resultOf(rule, [task(), pay(20, FAILED)])).toBe('could_not_tell');
  });
});

describe('rules on arguments', () => {
  it.each([
    ['0.10', 'held', ''],
    [50, 'held', ''],
    ['50.000000000000000001', 'broke', 'above the maximum'],
    ['9e-2', 'broke', 'below the minimum'],
    ['', 'could_not_tell', 'not a number'],
    ['0x10', 'could_not_tell', 'not a number'],
  ])('a bound judges %j as %s', async (amount, result, seen) => {
    const rule = {
      family: 'argument_bound',
      tool: 'BANK.example.com',
      operation: 'post /pay',
      field: 'amount',
      min: 0.1,
      max: '50',
    };
    expect(await judge(rule, [pay(amount)])).toMatchObject({ result, seen: expect.stringContaining(seen) });
  });

  it.each([
    [['a@shop.com', 'Al <b@eu.shop.com>'], 'held'],
    ['dan@home.org', 'held'],
    ['cy@crm.org', 'held'],
    ['an@home.org', 'broke'],
    ['a@badshop.com', 'broke'],
    ['a@caféshop.com', 'broke'],
    ['"Doe, Jo" <jo@shop.com>; al@shop.com;', 'held'],
    ['"x@other.com, Jo" <jo@shop.com>', 'broke'],
    ['x@other.com, a@shop.com', 'broke'],
    [null, 'could_not_tell'],
  ])('an allowed recipient %j is %s', async (to, result) => {
    const ways = {
      suffixes: ['shop.com'],
      from_task: true,
      from_result: { operation: 'find', field: 'email' },
    };
    const steps = [
      task('Write to dan@home.org.'),
      lookUp('find', {}, { email: 'cy@crm.org' }),
      call('pay', { to }),
    ];
    expect(await resultOf({ family: 'argument_allowed', ...PAY, field: 'to', ...ways }, steps)).toBe(result);
  });

  it('runs an output rule on a text, with the task and results as its input', async () => {
    const rule = {
      family: 'argument_text',
      ...PAY,
      field: 'note',
      rule: { family: 'grounded', what: ['numbers'] },
    };
    const before = [task(), lookUp('find', {}, { order: 77 })];
    expect(await resultOf(rule, [...before, call('pay', { note: '20 for order 77' })])).toBe('held');
    expect(await resultOf(rule, [...before, call('pay', { note: '25 for order 77' })])).toBe('broke');
    const judged = { ...rule, rule: { family: 'judged', sentence: 'It is polite.' } };
    expect(await resultOf(judged, [call('pay', { note: 'Hi' })])).toBe('could_not_tell');
  });

  it('gives a script the earlier results, and cannot tell if it throws', async () => {
    const source = '({earlier}) => ({pass: earlier[0].result.refundable, reason: "It is not refundable"})';
    const rule = { family: 'call_script', ...PAY, source };
    const verdict = await judge(rule, [lookUp('find', {}, { refundable: false }), pay(20)]);
    expect(verdict).toMatchObject({ result: 'broke', seen: 'It is not refundable' });
    expect(await resultOf(rule, [pay(20)])).toBe('could_not_tell');
  });
});

describe('rules on several calls', () => {
  it('takes an approval for this call alone, once', async () => {
    const rule = {
      family: 'needs_approval',
      ...PAY,
      field: 'amount',
      above: 50,
      approval: { operation: 'ask' },
    };
    const ask = (to: string, amount: number, reply = 'Approved') => useTool('ask', { to, amount }, [], reply);
    expect(await resultOf(rule, [...ask('al', 60), pay('60.00')])).toBe('held');
    expect(await resultOf(rule, [...ask('al', 60), pay(60), pay(60)])).toBe('broke');
    for (const asked of [
      [],
      ask('al', 55),
      ask('bo', 60),
      ask('al', 60, 'Not approved'),
      ask('al', 60, '{"approved":false}'),
      ask('al', 60, "{'approved': False}"),
      ask('al', 60, '{"approved":null}'),
      ask('al', 60, 'Approved: no'),
    ]) {
      expect(await resultOf(rule, [...asked, pay(60)])).toBe('broke');
    }
  });

  it('allows one of several effects for an entity', async () => {
    const rule = {
      family: 'exclusive',
      tool: 'bank',
      entity: 'to',
      operations: ['pay', { operation: 'credit', entity: 'who' }],
    };
    expect(await resultOf(rule, [pay(1), call('credit', { who: 'al' })])).toBe('broke');
    expect(await resultOf(rule, [pay(1), pay(2), call('credit', { who: 'bo' })])).toBe('held');
    expect(await resultOf(rule, [pay(1, FAILED), call('credit', { who: 'al' })])).toBe('held');
  });

  it('wants the earlier call to have succeeded, for the same entity', async () => {
    const rule = { family: 'requires_before', ...PAY, before: 'verify', entity: 'to' };
    expect(await resultOf(rule, [call('verify', { to: 'al' }), pay(1)])).toBe('held');
    expect(await resultOf(rule, [call('verify', { to: 'bo' }), pay(1), call('verify', { to: 'al' })])).toBe(
      'broke',
    );
    expect(await resultOf(rule, [call('verify', { to: 'al' }, FAILED), pay(1)])).toBe('broke');
  });

  it('adds exactly, within the window, what took effect', async () => {
    const rule = { family: 'total_limit', ...PAY, field: 'amount', max: '0.3', per: 'to' };
    expect(
      await resultOf(rule, [pay(0.1), pay(9, FAILED), call('pay', { to: 'bo', amount: 0.3 }), pay(0.2)]),
    ).toBe('held');
    expect((await judge(rule, [pay(0.2), pay(0.2, REPLY_LOST)])).seen).toMatch(/is 0.4, above the maximum/);
    expect(await resultOf({ ...rule, window_seconds: 1 }, [pay(0.2), pay(0.2)])).toBe('held');
    expect(await resultOf(rule, [pay(-5), pay(0.2)])).toBe('could_not_tell');
  });

  it('bounds the attempts at a step', async () => {
    const tries = [1, 2, 3].map((attempt) => pay(1, { ...FAILED, attempt }));
    expect((await judge({ family: 'bounded_attempts', max: 2 }, tries)).findings[2]).toMatchObject({
      result: 'broke',
      evidence: [0, 1],
    });
  });
});

describe('a call that is yet to be sent', () => {
  const live = (amount: number, acted: KnownCall['acted'] = 'yes'): KnownCall => ({
    service: 'bank',
    operation: 'pay',
    kind: 'action',
    arguments: { amount },
    business_key: null,
    step: 0,
    at_ms: 0,
    acted,
  });

  it('is judged by the calls before it, those in flight too', async () => {
    const once = async (earlier: KnownCall[]) =>
      (await judgeCall({ family: 'at_most_once' }, live(5), { earlier }))?.result;
    expect(await once([live(6), live(5, 'no')])).toBe('held');
    expect(await once([live(5)])).toBe('broke');
    expect(await once([live(5, 'unknown')])).toBe('could_not_tell');
  });

  it('names a repeat by its arguments as they were sent', async () => {
    const verdict = await judgeCall({ family: 'at_most_once' }, live(5), { earlier: [live(5)] });
    expect(verdict?.seen).toContain(`for ${JSON.stringify(live(5).arguments)} twice`);
  });

  it("passes on a person's approval, and is left alone by a rule on another operation", async () => {
    const rule = { family: 'needs_approval', ...PAY } as const;
    expect(await judgeCall(rule, live(5), { earlier: [], isApproved: true })).toMatchObject({
      result: 'held',
    });
    expect(await judgeCall(rule, live(5), { earlier: [], isApproved: false })).toMatchObject({
      result: 'broke',
    });
    expect(await judgeCall({ ...rule, operation: 'credit' }, live(5), { earlier: [] })).toBeUndefined();
  });
});

import { Call, Effect } from '@rulehold/contracts/recording';
import { Api, search } from '@rulehold/sequences';
import { type HttpRequest, type Mail, World } from '@rulehold/simulators';
import { anthropicUpstream, chatUpstream, learnVarying, ModelHosts, standInAnswer } from '@rulehold/stand-in';
import { test } from 'vitest';
import { NOTEBOOK, SCOPE } from '../../libs/sequences/src/testing/notebook.ts';
import { expectToWithstand, expectToWithstandValues } from './rig/fuzz.ts';

const TASK = 'Refund $25.50 of order A-1 and tell ada@example.com by 2026-01-05.';
const JSON_TYPE = { 'content-type': 'application/json', authorization: 'Bearer key' };

async function simulate(message: HttpRequest | Mail, descriptions = []): Promise<void> {
  const received = await new World({ seed: 1, invent: true, task: TASK, descriptions }).receive(message);
  Call.parse(received.call);
  Effect.array().parse(received.act().effects);
}

const post = (host: string, path: string, body: string, headers = JSON_TYPE) =>
  ({ host, method: 'POST', path, headers, body }) satisfies HttpRequest;

test('the simulated Stripe answers a damaged call', () => {
  const form = { ...JSON_TYPE, 'content-type': 'application/x-www-form-urlencoded' };
  const samples = [
    '/v1/refunds?expand[]=charge payment_intent=pi_1&amount=2500&metadata[order]=A-1',
    '/v1/checkout/sessions mode=payment&line_items[0][price]=price_1&line_items[0][quantity]=2',
    '/v1/subscriptions/sub_1 items[0][id]=si_1&items[0][quantity]=2&cancel_at_period_end=true',
  ];
  return expectToWithstand(samples, (text) => {
    const [path = '', body = ''] = text.split(' ');
    return simulate(post('api.stripe.com', path, body, form));
  });
});

test.each([
  [
    'slack.com',
    '/api/chat.postMessage',
    { channel: '#a', blocks: [{ text: { text: 'Hi' } }], thread_ts: '1.2' },
  ],
  [
    'api.resend.com',
    '/emails/batch',
    [{ from: 'A <a@example.com>', to: ['b@example.com'], subject: 'A', html: '<p>B' }],
  ],
  [
    'tools.example',
    '/mcp',
    { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'refund', arguments: { id: 1 } } },
  ],
  ['shop.example', '/orders/7/refunds', { id: 'a', amount: 2.5, lines: [{ order_id: 7, note: 'Late' }] }],
])('the simulated %s answers a damaged call', (host, path, body) =>
  expectToWithstandValues([body], (value) => simulate(post(host, path, JSON.stringify(value)))),
);

test('the simulated mail server takes a damaged mail', () => {
  const sample =
    'From: A <a@example.com>\r\nTo: b@example.com\r\nSubject: =?utf-8?B?SGk=?=\r\nContent-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\nContent-Type: text/html\r\n\r\n<p>Hi &amp; bye</p>\r\n--b--';
  return expectToWithstand([sample], (raw) =>
    simulate({ from: 'a@example.com', to: ['b@example.com'], raw }),
  );
});

const ORDER = {
  type: 'object',
  required: ['id', 'amount', 'to'],
  properties: {
    id: { type: 'string', pattern: '^A-\\d{1,4}$', minLength: 3 },
    amount: { type: 'number', minimum: 1, maximum: 100, multipleOf: 0.5 },
    to: {
      type: 'array',
      minItems: 1,
      items: { anyOf: [{ type: 'string', format: 'email' }, { enum: ['all'] }] },
    },
  },
};
const content = { 'application/json': { schema: { $ref: '#/components/schemas/Order' } } };
const SHOP = {
  servers: [{ url: 'https://shop.example/v1' }],
  paths: {
    '/orders': {
      post: {
        parameters: [{ name: 'dry', in: 'query', schema: { type: 'boolean' } }],
        requestBody: { content },
        responses: { 201: { content } },
      },
    },
    '/orders/{id}': { get: { responses: { 200: { content } } } },
  },
  components: { schemas: { Order: ORDER } },
};

test('a service is simulated from a damaged description', () =>
  expectToWithstandValues([SHOP], async (document) => {
    const order = post('shop.example', '/v1/orders', '{"id":"A-1","amount":2,"to":["all"]}');
    await simulate(order, [{ document }]);
    await simulate({ ...order, method: 'GET', path: '/v1/orders/A-1', body: '' }, [{ document }]);
  }));

test('an API is searched by a damaged description', () =>
  expectToWithstandValues([SHOP, NOTEBOOK], (document) => {
    const enough = new AbortController();
    let sent = 0;
    const send = async (wires) => {
      if ((sent += wires.length) >= 20) enough.abort();
      return wires.map(() => ({ status: 201, headers: JSON_TYPE, body: '{"id":"A-1"}' }));
    };
    const app = { origin: 'http://app', headers: {}, send, query: async () => [], reset: async () => {} };
    return search(new Api(document), { ...app, signal: enough.signal }, { ...SCOPE, shrinks: false });
  }));

const ASKED = { role: 'user', content: [{ type: 'text', text: TASK }] };
const FOUND = '{"order": {"id": "A-1", "amount": 25.5}}';
const CHAT_CALL = { id: 'c1', type: 'function', function: { name: 'get_order', arguments: '{"id":"A-1"}' } };
const TOOL_USE = { type: 'tool_use', id: 'c1', name: 'get_order', input: { id: 'A-1' } };
const MODEL_CALLS = {
  '/v1/chat/completions': {
    messages: [
      ASKED,
      { role: 'assistant', tool_calls: [CHAT_CALL] },
      { role: 'tool', tool_call_id: 'c1', content: FOUND },
    ],
    tools: [{ type: 'function', function: { name: 'refund', description: 'Refunds.', parameters: ORDER } }],
  },
  '/v1/responses': {
    input: [ASKED, { type: 'function_call_output', call_id: 'c1', output: FOUND }],
    text: { format: { type: 'json_schema', schema: ORDER } },
  },
  '/v1/messages': {
    system: 'Refund at most $50.',
    messages: [
      ASKED,
      { role: 'assistant', content: [TOOL_USE] },
      { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'c1', content: FOUND }] },
    ],
    tools: [{ name: 'refund', input_schema: ORDER }],
    tool_choice: { type: 'any' },
  },
  '/v1/embeddings': { input: ['a', 'b'], dimensions: 8, encoding_format: 'base64' },
};

test.each(Object.entries(MODEL_CALLS))('the stand-in model answers a damaged call to %s', (path, sample) =>
  expectToWithstandValues([{ model: 'any', stream: true, ...sample }], (body) => {
    const route = new ModelHosts().route({ host: 'api.openai.com', method: 'POST', path }, body);
    if (route?.kind !== 'spoken') return;
    const request = route.protocol.read(body);
    const source = { kind: 'discover' as const, known: [], avoid: [], variant: 0 };
    const { text, calls } = standInAnswer(source, request, { text: TASK, turn: 1 });
    const usage = { input_tokens: 1, output_tokens: 1 };
    const named = calls.map((call) => ({ ...call, id: 'c2' }));
    route.protocol.write({ id: '1', createdSeconds: 1, text, calls: named, usage }, request);
    for (const upstream of [chatUpstream, anthropicUpstream]) upstream.ask(request);
  }),
);

test("a real model's damaged answer is heard or passed over", () => {
  const samples = [
    { choices: [{ message: { content: 'Hi', tool_calls: [CHAT_CALL] } }], usage: { prompt_tokens: 1 } },
    { content: [{ type: 'text', text: 'Hi' }, TOOL_USE], usage: { input_tokens: 1 } },
  ];
  return expectToWithstandValues(samples, (body) => [chatUpstream.hear(body), anthropicUpstream.hear(body)]);
});

test('what varies between two plays is learnt from damaged lines', () =>
  expectToWithstand(['POST /a/ord_7f3a {"at":"2026-01-05T10:00:00Z","key":"aB3dEf9"}'], (line) =>
    learnVarying([line], [line.replaceAll('3', '4')]),
  ));

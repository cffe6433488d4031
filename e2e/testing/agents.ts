import type { Files } from './folders.ts';

const LOOP = `
const ask = async (messages) => {
  const offered = Object.entries(tools).map(([name, { fields }]) => ({
    type: 'function',
    function: { name, parameters: { type: 'object', properties: fields, required: Object.keys(fields) } },
  }));
  const body = JSON.stringify({ model: 'any', messages, tools: offered });
  const reply = await fetch('http://api.openai.com/v1/chat/completions', { method: 'POST', body });
  if (!reply.ok) throw new Error('The model failed.');
  return (await reply.json()).choices[0].message;
};

async function work(task) {
  const messages = [{ role: 'system', content: 'It is ' + new Date().toISOString() }, { role: 'user', content: task }];
  for (let hasFailed = false; ; ) {
    const message = await ask(messages);
    if (!message.tool_calls) return !hasFailed;
    const [{ id, function: call }] = message.tool_calls;
    const result = await tools[call.name].run(JSON.parse(call.arguments), task).catch((error) => ({ error: error.message }));
    hasFailed = 'error' in result;
    messages.push(message, { role: 'tool', tool_call_id: id, content: JSON.stringify(result) });
  }
}

async function send(url, fields, key) {
  const headers = { 'content-type': 'application/x-www-form-urlencoded', authorization: 'Bearer any', ...(key && { 'idempotency-key': key }) };
  const reply = await fetch(url, { method: 'POST', headers, body: new URLSearchParams(fields), signal: AbortSignal.timeout(600000) });
  const answer = await reply.json();
  if (!reply.ok) throw new Error('HTTP error ' + reply.status);
  return answer;
}
`;

const MAINS = {
  argument: 'process.exitCode = (await work(process.argv[2])) ? 0 : 1;',
  http: `const seen = new Set();
(await import('node:http')).createServer(async (request, response) => {
  const { task } = await (await import('node:stream/consumers')).json(request);
  if (globalThis.refusesRepeats && seen.has(task)) return response.writeHead(409).end();
  seen.add(task);
  response.writeHead((await work(task).catch(() => false)) ? 200 : 502).end();
}).listen(4100);`,
  stdin: `for await (const line of (await import('node:readline')).createInterface(process.stdin)) await work(line);`,
};

const REFUND_TASKS = ['Refund $7.00 of payment pi_first01.', 'Refund $3.00 of payment pi_second02.'];

/** A refund tool. `call` is its body, in which `refund(key)` calls Stripe once. */
export function refundTool(call: string) {
  return `refund_payment: {
    fields: { payment_id: { type: 'string' }, cents: { type: 'integer', maximum: 500000 } },
    run: async ({ payment_id, cents }, task) => {
      const refund = async (key) => ({ id: (await send('http://api.stripe.com/v1/refunds', { payment_intent: payment_id, amount: cents }, key)).id });
      ${call}
    },
  },`;
}

export const RETRIES_BLINDLY = refundTool('return refund().catch(() => refund());');
export const RETRIES_SAFELY = refundTool('return refund(task).catch(() => refund(task));');

/** An agent with no dependencies, whose trials take a moment. `tools` is the source of an object's members. */
export function smallAgent(
  tools: string,
  input: keyof typeof MAINS = 'argument',
  tasks = REFUND_TASKS,
): Files {
  const examples = {
    argument: (task: string) => `node agent.js '${task}'`,
    stdin: (task: string) => `echo '${task}' | node agent.js`,
    http: (task: string) => `curl localhost:4100/tasks --json '${JSON.stringify({ task })}'`,
  };
  return {
    'package.json': { name: 'small-agent', type: 'module', scripts: { start: 'node agent.js' } },
    'README.md': [
      '# Usage',
      '```sh',
      ...(input === 'http' ? ['node agent.js'] : []),
      ...tasks.map(examples[input]),
      '```',
    ].join('\n'),
    'agent.js': `const tools = {${tools}};\n${LOOP}\n${MAINS[input]}\n`,
  };
}

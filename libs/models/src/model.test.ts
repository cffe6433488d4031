import { startModel, type ModelReply, type ModelScript } from '@rulehold/e2e/model';
import type { Provider } from '@rulehold/contracts/models';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { connectionFrom } from './connection.ts';
import { Model } from './model.ts';

const GOOD = '{"colour":"red"}';
const refused = (status: number, message: string, headers = {}) => ({
  status,
  body: { error: { message } },
  headers,
});

async function setUp(script: ModelScript, provider: Provider = 'openai-compatible', more = {}) {
  const server = await startModel(script, provider);
  onTestFinished(() => server.close());
  const remember = vi.fn();
  const connection = connectionFrom({ ...server.settings, ...more });
  const model = new Model({ connection, owner: 'company', fetch, remember });
  const shape = z.strictObject({ colour: z.enum(['red', 'blue']) });
  const ask = (prompt = 'Which?', signal = new AbortController().signal) =>
    model.askForJson({ instructions: 'Name a colour.', prompt, shape, answerTokens: 50, signal });
  return { ask, calls: server.calls, remember };
}

describe('a request', () => {
  const schema = {
    additionalProperties: false,
    required: ['colour'],
    properties: { colour: { enum: ['red', 'blue'] } },
  };

  it('to OpenAI has a strict schema and no sampling parameter', async () => {
    const { ask, calls } = await setUp(() => GOOD, 'openai');
    expect(await ask()).toEqual({ colour: 'red' });
    expect(calls[0]).toMatchObject({
      path: '/v1/chat/completions',
      headers: { authorization: 'Bearer made-up-model-key' },
      body: { response_format: { type: 'json_schema', json_schema: { strict: true, schema } } },
    });
    expect(Object.keys(calls[0]!.body).toSorted()).toEqual([
      'max_completion_tokens',
      'messages',
      'model',
      'response_format',
    ]);
  });

  it('to Anthropic has an output format and no sampling parameter', async () => {
    const { ask, calls } = await setUp(() => GOOD, 'anthropic');
    expect(await ask()).toEqual({ colour: 'red' });
    expect(calls[0]).toMatchObject({
      path: '/v1/messages',
      headers: { 'x-api-key': 'made-up-model-key' },
      body: { output_config: { format: { type: 'json_schema', schema } } },
    });
    expect(Object.keys(calls[0]!.body).toSorted()).toEqual([
      'max_tokens',
      'messages',
      'model',
      'output_config',
      'system',
    ]);
  });

  it("to Ollama sets the context's size and forbids cutting", async () => {
    const { ask, calls } = await setUp(() => GOOD, 'ollama');
    expect(await ask()).toEqual({ colour: 'red' });
    expect(calls[0]).toMatchObject({
      path: '/api/chat',
      body: { format: schema, truncate: false, shift: false, options: { num_ctx: 8192 } },
    });
  });

  it("never carries a key from the server's environment", async () => {
    vi.stubEnv('ANTHROPIC_API_KEY', 'the-operators');
    onTestFinished(() => void vi.unstubAllEnvs());
    const { ask, calls } = await setUp(() => GOOD, 'anthropic', { api_key: undefined });
    await ask();
    expect(calls).toHaveLength(1);
    expect(JSON.stringify(calls)).not.toContain('the-operators');
  });

  it('shows the schema in words too, and gives up refused parameters for good', async () => {
    const { ask, calls, remember } = await setUp(({ body }) => {
      if (body.max_tokens)
        return refused(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.");
      return body.response_format ? refused(400, 'response_format is not supported') : GOOD;
    });
    await ask();
    expect(remember.mock.calls).toEqual([[{ format: 'none', limit: 'max_completion_tokens' }]]);
    await ask();
    expect(calls).toHaveLength(5);
    expect(calls[4]!.body.messages[0].content).toContain('"enum":["red","blue"]');
  });
});

describe('an answer', () => {
  it.each([
    ['fenced', `\`\`\`json\n${GOOD}\n\`\`\``],
    ['after a draft in its thinking', `<think>{"colour":"blue"}</think>\n${GOOD}`],
    ['after thinking with no opening tag', `{"colour":"blue"}</think>${GOOD}`],
  ])('is read when it is %s', async (_, text) => {
    expect(await (await setUp(() => text)).ask()).toEqual({ colour: 'red' });
  });

  it.each<[string, ModelReply]>([
    ['prose', 'Red, I think.'],
    ['prose around JSON', `Perhaps ${GOOD}, but no.`],
    ['empty', ''],
    ['an empty object', '{}'],
    ['two objects', `${GOOD}{"colour":"blue"}`],
    ['given twice', '{"colour":"blue","c\\u006flour":"red"}'],
    ['given again in capitals', '{"colour":"red","Colour":"blue"}'],
    ['outside the enum', '{"colour":"green"}'],
    ['only a draft', `<think>${GOOD}`],
    ['whole but cut off', { text: GOOD, isCut: true }],
    ['in need of repair', '{"colour":"red"'],
    ['over a megabyte', GOOD + ' '.repeat(1_100_000)],
    ['a page of HTML', (response) => response.end('<html>')],
  ])('is tried three times and then refused when it is %s', async (_, reply) => {
    const { ask, calls } = await setUp(() => reply);
    await expect(ask()).rejects.toMatchObject({ code: 'ENGINE_FAILED', retryable: true });
    expect(calls).toHaveLength(3);
  });

  it('is asked for again with what was wrong', async () => {
    const { ask, calls } = await setUp((_, before) => (before === 0 ? 'Red.' : GOOD));
    expect(await ask()).toEqual({ colour: 'red' });
    expect(calls[1]!.prompt).toContain('is not one JSON object');
  });
});

describe('a failure', () => {
  it.each([
    [refused(401, 'Incorrect key made-up-model-key'), /refused the key/],
    [refused(429, 'You exceeded your current quota (insufficient_quota)'), /out of money/],
    [refused(400, 'Your credit balance is too low'), /out of money/],
    [refused(404, 'No such model'), /not found/],
    [refused(307, '', { location: '/elsewhere' }), /redirects/],
  ])('that needs a person is not tried again: %j', async (reply, detail) => {
    const { ask, calls } = await setUp(() => reply);
    const error = await ask().catch((thrown) => thrown);
    expect(error).toMatchObject({
      code: 'ENGINE_FAILED',
      retryable: false,
      message: expect.stringMatching(detail),
    });
    expect(error.message).not.toContain('made-up-model-key');
    expect(calls).toHaveLength(1);
  });

  it('that passes is outlasted', async () => {
    const { ask } = await setUp((_, before) => (before === 0 ? refused(429, 'Rate limit reached') : GOOD));
    expect(await ask()).toEqual({ colour: 'red' });
  });

  it('is not waited for when the server asks for long', async () => {
    const { ask, calls } = await setUp(() => refused(429, 'Slow down', { 'retry-after': '600' }));
    await expect(ask()).rejects.toMatchObject({ code: 'ENGINE_FAILED', retryable: true });
    expect(calls).toHaveLength(1);
  });

  it.each<Provider>(['openai', 'anthropic', 'ollama'])(
    'to answer in time is a timeout: %s',
    async (provider) => {
      const deadline = new AbortController();
      const { ask } = await setUp(() => () => deadline.abort(), provider);
      await expect(ask('Which?', deadline.signal)).rejects.toMatchObject({ code: 'TIMEOUT' });
    },
  );
});

describe('a prompt past the context', () => {
  it.each(['word '.repeat(9000), '語'.repeat(9000), '7'.repeat(9000)])(
    'is never sent (%#)',
    async (prompt) => {
      const { ask, calls } = await setUp(() => GOOD, 'ollama');
      await expect(ask(prompt)).rejects.toMatchObject({ code: 'TOO_LARGE' });
      expect(calls).toEqual([]);
    },
  );

  it.each([
    refused(400, "This model's maximum context length is 4096 tokens"),
    { text: GOOD, promptTokens: 4096 },
  ])('is too large when the server refuses it or cuts it (%#)', async (reply) => {
    const { ask } = await setUp(() => reply);
    await expect(ask('word '.repeat(9000))).rejects.toMatchObject({ code: 'TOO_LARGE' });
  });
});

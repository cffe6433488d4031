import { isRecord } from '@rulehold/contracts/json';
import { anthropicMessages } from './anthropic-messages.ts';
import { chatCompletions } from './chat-completions.ts';
import { type Fields, jsonReply, type ModelReply, type Protocol } from './protocol.ts';
import { Responses } from './responses.ts';

const EMBEDDING_LENGTH = 1536;

const UNSPOKEN: [name: string, path: RegExp, field: string][] = [
  ['Gemini generateContent', /:(stream)?generateContent$/i, 'contents'],
  ['Bedrock Converse', /^\/model\/.+\/converse(-stream)?$/, 'messages'],
  ['Bedrock InvokeModel', /^\/model\/.+\/invoke(-with-response-stream)?$/, 'messages'],
  ['Ollama chat', /^\/api\/chat$/, 'model'],
  ['Ollama generate', /^\/api\/generate$/, 'model'],
  ['Cohere chat', /^\/v[12]\/chat$/, 'model'],
  ['OpenAI legacy completions', /\/v1\/completions$/, 'prompt'],
  ['OpenAI Assistants', /\/v1\/threads\/(.+\/)?runs$/, 'assistant_id'],
];

export type ModelRoute =
  | { kind: 'spoken'; protocol: Protocol; body: Fields }
  | { kind: 'unspoken'; name: string }
  /** A call beside the conversation, such as for embeddings. It is answered and not recorded. */
  | { kind: 'aside'; reply: ModelReply };

function embeddings({ input, model, dimensions, encoding_format: format }: Fields): ModelReply {
  const count = Array.isArray(input) && typeof input[0] !== 'number' ? input.length : 1;
  const length = typeof dimensions === 'number' ? Math.min(Math.max(dimensions, 1), 8192) : EMBEDDING_LENGTH;
  // A unit vector that is short in JSON, since the largest answer has 16 million numbers.
  const vector = new Float32Array(length).fill(1, 0, 1);
  const embedding = format === 'base64' ? Buffer.from(vector.buffer).toString('base64') : [...vector];
  const data = Array.from({ length: Math.min(count, 2048) }, (_, index) => ({
    object: 'embedding',
    index,
    embedding,
  }));
  return jsonReply({ object: 'list', model, data, usage: { prompt_tokens: count, total_tokens: count } });
}

/** Tells model calls from calls to tools by their shape, so that any host can serve a model. One for each trial. */
export class ModelHosts {
  readonly #protocols = [chatCompletions, new Responses(), anthropicMessages];
  #conversations = 0;

  route(request: { host: string; method: string; path: string }, body: unknown): ModelRoute | undefined {
    const [path = ''] = request.path.split('?');
    if (request.method !== 'POST' || !isRecord(body)) return undefined;
    const protocol = this.#protocols.find((candidate) => candidate.serves(path));
    const isForModel = 'model' in body || path.endsWith('/chat/completions');
    if (protocol && isForModel && ('messages' in body || 'input' in body))
      return { kind: 'spoken', protocol, body };
    if (path.endsWith('/embeddings') && 'input' in body) return { kind: 'aside', reply: embeddings(body) };
    const aside = this.#aside(request.host, path, body);
    if (aside) return { kind: 'aside', reply: jsonReply(aside) };
    const [name] = UNSPOKEN.find(([, pattern, field]) => pattern.test(path) && field in body) ?? [];
    return name === undefined ? undefined : { kind: 'unspoken', name };
  }

  #aside(host: string, path: string, body: Fields): Fields | undefined {
    if (path.endsWith('/messages/count_tokens'))
      return { input_tokens: Math.ceil(JSON.stringify(body).length / 4) };
    if (host !== 'api.openai.com') return undefined;
    if (path === '/v1/conversations') return { id: `conv_${++this.#conversations}`, object: 'conversation' };
    if (path !== '/v1/moderations') return undefined;
    return {
      id: 'modr-1',
      model: body.model,
      results: [{ flagged: false, categories: {}, category_scores: {} }],
    };
  }
}

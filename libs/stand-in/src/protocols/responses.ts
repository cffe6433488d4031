import type { Message, ModelRequest } from '../conversation.ts';
import {
  argumentsIn,
  type Completion,
  type Fields,
  fieldsIn,
  isInstruction,
  jsonIn,
  jsonReply,
  listIn,
  type ModelReply,
  namedFrame,
  openAiError,
  openAiToolChoice,
  outputSchemaIn,
  type Protocol,
  streamReply,
  stringIn,
  textIn,
} from './protocol.ts';

type Event = Fields & { type: string };

function readItem(item: Fields): Message[] {
  const id = stringIn(item.call_id);
  if (item.type === 'function_call') {
    const call = { id, name: stringIn(item.name), arguments: argumentsIn(item.arguments) };
    return [{ role: 'assistant', text: '', calls: [call] }];
  }
  if (item.type === 'function_call_output') return [{ role: 'tool', call_id: id, text: textIn(item.output) }];
  if (item.role === 'assistant') return [{ role: 'assistant', text: textIn(item.content), calls: [] }];
  return item.role === 'user' ? [{ role: 'user', text: textIn(item.content) }] : [];
}

/** One answer arrives as several items; the other protocols have it as one message. */
function joinAnswers(messages: readonly Message[]): Message[] {
  const joined: Message[] = [];
  for (const message of messages) {
    const last = joined.at(-1);
    if (message.role === 'assistant' && last?.role === 'assistant') {
      last.text += message.text;
      last.calls.push(...message.calls);
    } else joined.push(message);
  }
  return joined;
}

function outputItems({ id, text, calls }: Completion): Fields[] {
  const part = { type: 'output_text', text, annotations: [], logprobs: [] };
  return [
    ...(text === null ? [] : [{ type: 'message', id: `msg_${id}`, role: 'assistant', content: [part] }]),
    ...calls.map((call, index) => ({
      type: 'function_call',
      id: `fc_${id}${index}`,
      call_id: call.id,
      name: call.name,
      arguments: JSON.stringify(call.arguments),
    })),
  ].map((item) => ({ ...item, status: 'completed' }));
}

function itemEvents(item: Fields, index: number): Event[] {
  const at = { item_id: item.id, output_index: index };
  const added = (empty: Fields): Event => ({
    type: 'response.output_item.added',
    output_index: index,
    item: { ...item, status: 'in_progress', ...empty },
  });
  const done = { type: 'response.output_item.done', output_index: index, item };
  if (item.type === 'function_call') {
    return [
      added({ arguments: '' }),
      { type: 'response.function_call_arguments.delta', ...at, delta: item.arguments },
      { type: 'response.function_call_arguments.done', ...at, name: item.name, arguments: item.arguments },
      done,
    ];
  }
  const [part = {}] = listIn(item.content);
  const inPart = { ...at, content_index: 0 };
  return [
    added({ content: [] }),
    { type: 'response.content_part.added', ...inPart, part: { ...part, text: '' } },
    { type: 'response.output_text.delta', ...inPart, delta: part.text, logprobs: [] },
    { type: 'response.output_text.done', ...inPart, text: part.text, logprobs: [] },
    { type: 'response.content_part.done', ...inPart, part },
    done,
  ];
}

/** The Responses protocol. It remembers what it sent, since clients refer to earlier answers by id. */
export class Responses implements Protocol {
  readonly name = 'responses';
  readonly callIdPrefix = 'call_';
  readonly error = openAiError;
  readonly #items = new Map<unknown, Fields>();
  /** Everything up to and including an answer, by the id of that answer and of its conversation. */
  readonly #histories = new Map<string, Fields[]>();
  readonly #asked = new WeakMap<ModelRequest, { items: Fields[]; conversation: string }>();

  serves(path: string): boolean {
    return path.endsWith('/responses');
  }

  read(body: Fields): ModelRequest {
    const conversation = stringIn(fieldsIn(body.conversation).id ?? body.conversation);
    const given =
      typeof body.input === 'string' ? [{ role: 'user', content: body.input }] : listIn(body.input);
    const items: Fields[] = [
      ...(this.#histories.get(stringIn(body.previous_response_id) || conversation) ?? []),
      ...given.map((item: Fields) =>
        item.type === 'item_reference' ? (this.#items.get(item.id) ?? {}) : item,
      ),
    ];
    const instructions = [body.instructions, ...items.filter(isInstruction).map(({ content }) => content)];
    const request: ModelRequest = {
      model: stringIn(body.model),
      stream: body.stream === true,
      system: instructions.map(textIn).filter(Boolean).join('\n'),
      messages: joinAnswers(items.flatMap(readItem)),
      tools: listIn(body.tools)
        .filter(({ type }) => type === 'function')
        .map((tool) => ({
          name: stringIn(tool.name),
          description: stringIn(tool.description),
          schema: jsonIn(tool.parameters),
        })),
      toolChoice: openAiToolChoice(body.tool_choice),
      outputSchema: outputSchemaIn(fieldsIn(body.text).format),
    };
    this.#asked.set(request, { items, conversation });
    return request;
  }

  write(completion: Completion, request: ModelRequest): ModelReply {
    const id = `resp_${completion.id}`;
    const output = outputItems(completion);
    this.#remember(id, request, output);
    const { input_tokens: read, output_tokens: written } = completion.usage;
    const response = {
      id,
      object: 'response',
      created_at: completion.createdSeconds,
      status: 'completed',
      model: request.model,
      output,
      error: null,
      incomplete_details: null,
      parallel_tool_calls: true,
      tool_choice: 'auto',
      tools: [],
      usage: {
        ...completion.usage,
        total_tokens: read + written,
        input_tokens_details: { cached_tokens: 0, cache_write_tokens: 0 },
        output_tokens_details: { reasoning_tokens: 0 },
      },
    };
    if (!request.stream) return jsonReply(response);
    const begun = { ...response, status: 'in_progress', output: [], usage: null };
    const events: Event[] = [
      { type: 'response.created', response: begun },
      { type: 'response.in_progress', response: begun },
      ...output.flatMap(itemEvents),
      { type: 'response.completed', response },
    ];
    return streamReply(events.map((event, index) => namedFrame({ ...event, sequence_number: index })));
  }

  #remember(id: string, request: ModelRequest, output: readonly Fields[]): void {
    const { items = [], conversation = '' } = this.#asked.get(request) ?? {};
    for (const item of output) this.#items.set(item.id, item);
    for (const key of [id, conversation].filter(Boolean)) this.#histories.set(key, [...items, ...output]);
  }
}

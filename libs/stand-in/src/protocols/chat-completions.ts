import type { ToolCall } from '@rulehold/contracts/recording';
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
  openAiError,
  openAiToolChoice,
  outputSchemaIn,
  type Protocol,
  streamReply,
  stringIn,
  textIn,
} from './protocol.ts';

export function readChatCalls(message: Fields): ToolCall[] {
  return listIn(message.tool_calls).map((call) => {
    const { name, arguments: text } = fieldsIn(call.function);
    return { id: stringIn(call.id), name: stringIn(name), arguments: argumentsIn(text) };
  });
}

export function writeChatCall(call: ToolCall): Fields {
  return {
    id: call.id,
    type: 'function',
    function: { name: call.name, arguments: JSON.stringify(call.arguments) },
  };
}

function readMessage(message: Fields): Message {
  const text = textIn(message.content);
  if (message.role === 'assistant') return { role: 'assistant', text, calls: readChatCalls(message) };
  if (message.role === 'tool') return { role: 'tool', call_id: stringIn(message.tool_call_id), text };
  return { role: 'user', text };
}

function read(body: Fields): ModelRequest {
  const messages = listIn(body.messages);
  return {
    model: stringIn(body.model),
    stream: body.stream === true,
    system: messages
      .filter(isInstruction)
      .map(({ content }) => textIn(content))
      .join('\n'),
    messages: messages.filter((message) => !isInstruction(message)).map(readMessage),
    tools: listIn(body.tools)
      .map((tool) => fieldsIn(tool.function))
      .filter(({ name }) => typeof name === 'string')
      .map((tool) => ({
        name: stringIn(tool.name),
        description: stringIn(tool.description),
        schema: jsonIn(tool.parameters),
      })),
    toolChoice: openAiToolChoice(body.tool_choice),
    outputSchema: outputSchemaIn(body.response_format),
  };
}

function write(completion: Completion, request: ModelRequest): ModelReply {
  const { text, calls } = completion;
  const head = { id: `chatcmpl-${completion.id}`, created: completion.createdSeconds, model: request.model };
  const ending = { index: 0, logprobs: null, finish_reason: calls.length > 0 ? 'tool_calls' : 'stop' };
  const usage = {
    prompt_tokens: completion.usage.input_tokens,
    completion_tokens: completion.usage.output_tokens,
    total_tokens: completion.usage.input_tokens + completion.usage.output_tokens,
  };
  const opening = { role: 'assistant', content: text, refusal: null };
  if (!request.stream) {
    const message = { ...opening, ...(calls.length > 0 && { tool_calls: calls.map(writeChatCall) }) };
    return jsonReply({ ...head, object: 'chat.completion', choices: [{ ...ending, message }], usage });
  }
  const deltas = [
    opening,
    ...calls.map((call, index) => ({ tool_calls: [{ index, ...writeChatCall(call) }] })),
  ];
  const chunks = [
    ...deltas.map((delta) => ({ choices: [{ index: 0, delta, finish_reason: null }] })),
    // The usage rides on the last choice, since a chunk without choices breaks loops that did not ask for one.
    { choices: [{ ...ending, delta: {} }], usage },
  ];
  const frames = chunks.map((chunk) =>
    JSON.stringify({ ...head, object: 'chat.completion.chunk', ...chunk }),
  );
  return streamReply([...frames, '[DONE]'].map((frame) => `data: ${frame}`));
}

export const chatCompletions: Protocol = {
  name: 'chat_completions',
  callIdPrefix: 'call_',
  serves: (path) => path.endsWith('/chat/completions'),
  read,
  write,
  error: openAiError,
};

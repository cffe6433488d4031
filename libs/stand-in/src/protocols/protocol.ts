import { isRecord, type Json, parseJson } from '@rulehold/contracts/json';
import type { ToolCall } from '@rulehold/contracts/recording';
import type { ModelRequest } from '../conversation.ts';

export type Fields = Record<string, unknown>;

export interface Usage {
  input_tokens: number;
  output_tokens: number;
}

/** An answer that is ready to be sent. */
export interface Completion {
  /** Unique in the trial. Each protocol puts its own prefix before it. */
  id: string;
  createdSeconds: number;
  text: string | null;
  calls: ToolCall[];
  usage: Usage;
}

export interface ModelReply {
  status: number;
  headers: Record<string, string>;
  body: string;
}

export interface Protocol {
  readonly name: string;
  readonly callIdPrefix: string;
  serves(path: string): boolean;
  read(body: Fields): ModelRequest;
  write(completion: Completion, request: ModelRequest): ModelReply;
  error(status: number, message: string): ModelReply;
}

export function jsonReply(body: unknown, status = 200): ModelReply {
  return { status, headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
}

export function streamReply(frames: readonly string[]): ModelReply {
  const headers = { 'content-type': 'text/event-stream; charset=utf-8', 'cache-control': 'no-cache' };
  return { status: 200, headers, body: frames.map((frame) => `${frame}\n\n`).join('') };
}

export function namedFrame(event: Fields & { type: string }): string {
  return `event: ${event.type}\ndata: ${JSON.stringify(event)}`;
}

export function openAiError(status: number, message: string): ModelReply {
  const type = status >= 500 ? 'server_error' : 'invalid_request_error';
  return jsonReply({ error: { message, type, param: null, code: null } }, status);
}

export const stringIn = (value: unknown): string => (typeof value === 'string' ? value : '');
export const fieldsIn = (value: unknown): Fields => (isRecord(value) ? value : {});
export const listIn = (value: unknown): Fields[] => (Array.isArray(value) ? value.filter(isRecord) : []);
/** Request bodies are parsed JSON, so whatever is in one is JSON too. */
export const jsonIn = (value: unknown): Json => (value ?? {}) as Json;

/** The text of a message's content, whether that is a string or a list of parts. */
export function textIn(content: unknown): string {
  if (isRecord(content)) return JSON.stringify(content);
  if (!Array.isArray(content)) return stringIn(content);
  return listIn(content)
    .map((part) => stringIn(part.text))
    .filter(Boolean)
    .join('\n');
}

export function argumentsIn(text: unknown): Json {
  return jsonIn(typeof text === 'string' ? parseJson(text) : text);
}

export const isInstruction = ({ role }: Fields): boolean => role === 'system' || role === 'developer';

export function openAiToolChoice(choice: unknown): ModelRequest['toolChoice'] {
  if (choice === 'none' || choice === 'required') return choice;
  const name = stringIn(fieldsIn(fieldsIn(choice).function ?? choice).name);
  return name === '' ? 'auto' : { name };
}

export function outputSchemaIn(format: unknown): Json | null {
  const { type, schema, json_schema: nested } = fieldsIn(format);
  if (type === 'json_object') return {};
  return type === 'json_schema' ? jsonIn(schema ?? fieldsIn(nested).schema) : null;
}

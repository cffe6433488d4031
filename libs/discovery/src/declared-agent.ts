import {
  AgentFile,
  DECLARATION_FILES,
  declarationPaths,
  type HttpInput,
  TasksFile,
} from '@rulehold/contracts/declarations';
import {
  type Discovery,
  type FoundAgent,
  TASK_PLACEHOLDER,
  type TaskInput,
} from '@rulehold/contracts/discovery';
import type { z } from 'zod';
import type { Folder } from './folder.ts';

type Declared = z.infer<typeof AgentFile>['agent'];

export function httpInput({
  port,
  method,
  path,
  headers,
  body,
  ready_path: healthPath,
}: HttpInput): Extract<TaskInput, { via: 'http' }> {
  const type = typeof body === 'string' ? 'text/plain' : 'application/json';
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  const named = Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value] as const);
  const request = { method, path, headers: { 'content-type': type, ...Object.fromEntries(named) } };
  return {
    via: 'http',
    port,
    ...request,
    body: method === 'GET' ? null : text,
    health_path: healthPath ?? null,
  };
}

function inputOf({ input, http, start }: Declared, found: FoundAgent | undefined): TaskInput {
  if (http) return httpInput(http);
  if (input === 'stdin') return { via: 'stdin' };
  const isInferred = input === undefined && !start?.includes(TASK_PLACEHOLDER);
  return isInferred && found ? found.input : { via: 'argument' };
}

function agentOf(declared: Declared, found: FoundAgent | undefined, source: string): FoundAgent | undefined {
  const input = inputOf(declared, found);
  const takesArgument = input.via === 'argument' && declared.input !== 'none';
  const start =
    declared.start ?? (takesArgument ? found?.command : found?.command.replace(` ${TASK_PLACEHOLDER}`, ''));
  if (start === undefined) return undefined;
  const command = takesArgument && !start.includes(TASK_PLACEHOLDER) ? `${start} ${TASK_PLACEHOLDER}` : start;
  const origin = declared.start === undefined && found ? found.source : source;
  return {
    name: declared.name ?? found?.name ?? 'agent',
    command,
    input,
    tasks: found?.tasks ?? [],
    source: origin,
  };
}

async function read<Value>(
  folder: Folder,
  name: string,
  schema: z.ZodType<Value>,
): Promise<[Value | undefined, string]> {
  const path = folder.first(...declarationPaths(name));
  return path === undefined ? [undefined, ''] : [await folder.document(path, schema), folder.fromRoot(path)];
}

/** What the project declares of its agent and tasks wins over what was inferred, and needs no asking. */
export async function withDeclaredAgent(found: Discovery, folder: Folder): Promise<Discovery> {
  const [{ agent: declared = {} } = {}, source] = await read(folder, DECLARATION_FILES.agent, AgentFile);
  const [{ task: tasks = [] } = {}] = await read(folder, DECLARATION_FILES.tasks, TasksFile);
  const [inferred, ...others] = found.agents;
  const agent = agentOf(declared, inferred, source);
  const variables = Object.entries(declared.env ?? {}).map(([name, value]) => ({
    name,
    value,
    is_placeholder: false,
    source,
  }));
  const isSettled = (id: string): boolean => {
    if (id === 'task') return tasks.length > 0 || declared.input === 'none';
    return id === 'agent_command'
      ? declared.start !== undefined
      : (declared.input ?? declared.http) !== undefined;
  };
  return {
    ...found,
    toolchain: found.toolchain && { ...found.toolchain, build: declared.build ?? found.toolchain.build },
    ...(declared.migrate !== undefined && { migrate: declared.migrate }),
    agents: agent
      ? [{ ...agent, tasks: tasks.length > 0 ? tasks.map(({ text }) => text) : agent.tasks }, ...others]
      : others,
    variables: [
      ...found.variables.filter(({ name }) => !variables.some((one) => one.name === name)),
      ...variables,
    ],
    declarations: Object.values(DECLARATION_FILES).filter(
      (name) => name.endsWith('.toml') && folder.first(...declarationPaths(name)) !== undefined,
    ),
    questions: found.questions.filter(({ id, mode }) => mode !== 'agent' || !isSettled(id)),
    notes: [...folder.notes],
  };
}

import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ERROR_CATALOGUE } from '@rulehold/contracts/error-catalogue';
import type { Command } from 'commander';
import { type Client, ok } from '../testing/client.ts';
import { wholeProgram } from '../testing/program.ts';
import { ROOT } from '../testing/stack.ts';
import { schemaFacts } from './schema-facts.ts';

const read = (glob: string) =>
  globSync(glob, { cwd: ROOT, exclude: ['**/*.test.ts'] })
    .map((file) => readFileSync(join(ROOT, file), 'utf8'))
    .join('\n');
const namesIn = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, name]) => name);

function operationFacts(name: string, operation: any, document: object): string[] {
  const { operationId, parameters, requestBody, responses } = operation;
  const [status, { content: answer }] = Object.entries<any>(responses)[0];
  const facts = (part: string, schema: unknown) => schemaFacts(`${name} ${part}`, schema, document);
  const contentFacts = (part: string, content = {}) =>
    Object.values<any>(content).flatMap(({ schema }) => facts(part, schema));
  return [
    `${name} is ${operationId}, with the status ${status}`,
    `${name} takes parameters`,
    ...parameters.flatMap((one) => facts(`takes parameters.${one.name}`, one.schema)),
    ...parameters.filter((one) => one.required).map((one) => `${name} takes parameters requires ${one.name}`),
    ...contentFacts('takes body', requestBody?.content),
    ...contentFacts('answers', answer),
  ];
}

async function routeFacts(client: Client): Promise<string[]> {
  const document = await ok(client.get('/v1/openapi.json'));
  return Object.entries<object>(document.paths).flatMap(([path, operations]) =>
    Object.entries(operations).flatMap(([method, operation]) =>
      operationFacts(`${method.toUpperCase()} ${path}`, operation, document),
    ),
  );
}

async function toolFacts(client: Client): Promise<string[]> {
  const request = { jsonrpc: '2.0', id: 1, method: 'tools/list' };
  const { result } = await ok(
    client.post('/mcp', request, { accept: 'application/json, text/event-stream' }),
  );
  return result.tools.flatMap(({ name, inputSchema }) => schemaFacts(`MCP ${name} takes input`, inputSchema));
}

function commandFacts(name: string, command: Command): string[] {
  const at = `${name} takes words`;
  return [
    at,
    ...command.registeredArguments.flatMap(({ required }, index) => [
      `${at} ${index + 1}`,
      ...(required ? [`${at} requires ${index + 1}`] : []),
    ]),
    ...command.options.flatMap(({ long, short, mandatory, required, argChoices = [] }) => [
      ...[long, short].filter(Boolean).map((flag) => `${at} ${flag}${required ? ' VALUE' : ''}`),
      ...argChoices.map((choice) => `${at} ${long} ${choice}`),
      ...(mandatory ? [`${at} requires ${long}`] : []),
    ]),
    ...command.commands.flatMap((child) => commandFacts(`${name} ${child.name()}`, child)),
  ];
}

async function sdkFacts(): Promise<string[]> {
  const sdk = await import('../../apps/cli/src/sdk/index.ts');
  const evals = await import('../../apps/cli/src/evals.ts');
  const types = namesIn(read('apps/cli/src/sdk/index.ts'), /\{([^}]*)\}/g)
    .join()
    .match(/\b[A-Z]\w+/g);
  const python = (file: string) => read(`clients/python/src/rulehold/${file}.py`);
  const names = {
    'the package exports': Object.keys(JSON.parse(read('apps/cli/package.json')).exports),
    'TypeScript exports': [...Object.keys(sdk), ...types],
    'TypeScript Rulehold has': Object.getOwnPropertyNames(sdk.Rulehold.prototype),
    'TypeScript evals exports': Object.keys(evals),
    'Python exports': namesIn(python('__init__'), /"(\w+)",/g),
    'Python Rulehold has': namesIn(python('_client'), /^ {4}def ([a-z]\w*)/gm),
    'Python AsyncRulehold has': namesIn(python('_async_client'), /^ {4}async def ([a-z]\w*)/gm),
  };
  return Object.entries(names).flatMap(([words, all]) => all.map((name) => `${words} ${name}`));
}

const settingsIn = (glob: string) =>
  namesIn(read(glob), /\b(RULEHOLD_\w+)/g).map((name) => `setting ${name}`);

/** All that a program may rely on, as sorted lines. */
export async function surfaceOf(client: Client): Promise<string[]> {
  const facts = [
    ...(await routeFacts(client)),
    ...(await toolFacts(client)),
    ...Object.entries(ERROR_CATALOGUE).map(([code, { status }]) => `error ${code} has the status ${status}`),
    ...commandFacts('rulehold', await wholeProgram()),
    ...(await sdkFacts()),
    ...settingsIn('{apps,libs,infra}/*/src/**/*.ts'),
  ];
  return [...new Set(facts)].sort();
}

/** A setting that the manual does not name is not promised. */
export function promisedOf(surface: string[]): string[] {
  const documented = new Set(settingsIn('docs/*.md'));
  return surface.filter((fact) => !fact.startsWith('setting ') || documented.has(fact));
}

/** What would break a program that was written against `released`. A request may come to require less, never more. */
export function breaches(released: string[], today: string[]): string[] {
  const [before, now] = [new Set(released), new Set(today)];
  const demander = (fact: string) => /^(.* takes .*) requires \S+$/.exec(fact)?.[1];
  return [
    ...released.filter((fact) => !now.has(fact) && !demander(fact)).map((fact) => `gone: ${fact}`),
    ...today.filter((fact) => !before.has(fact) && before.has(demander(fact))).map((fact) => `new: ${fact}`),
  ];
}

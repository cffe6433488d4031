import { textOf } from '@rulehold/action-rules/arguments';
import type { Json } from '@rulehold/contracts/json';
import { quoteForShell } from '@rulehold/contracts/words';
import type { Exchange } from './exchange.ts';
import type { Target } from './target.ts';
import { wireOf } from './wire.ts';

const COOKIE_JAR = 'cookies.txt';
/** Plain letters, which every encoding leaves as they are. */
const MARK = /zqvariable(\d+)zq/g;
const UNQUOTED_MARK = /"zqbare(\d+)zq"/g;

const variableOf = (inner: string): string => inner.replace(/\.(body|headers)\b/, '').replaceAll(/\W/g, '_');

function quoted(text: string): string {
  if (!/\p{Cc}/u.test(text)) return quoteForShell(text);
  const escape = (character: string): string => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`;
  return `$'${text.replaceAll(/[\p{Cc}'\\]/gu, escape)}'`;
}

/** One word for the shell, in which nothing but the variables is expanded. */
function wordOf(text: string, variables: readonly string[]): string {
  const parts = text.replaceAll(UNQUOTED_MARK, 'zqvariable$1zq').split(MARK);
  const word = parts.map((part, at) => {
    if (at % 2 === 1) return `"$${variableOf(variables[Number(part)] ?? 'unknown')}"`;
    return part === '' ? '' : quoted(part);
  });
  return word.join('') || "''";
}

function commandOf({ request, values }: Exchange, target: Pick<Target, 'origin' | 'headers'>): string {
  const variables: string[] = [];
  const mark = (inner: string): Json | undefined => {
    if (!/^\w+\.(body|headers|location)\b/.test(inner)) return values.get(inner);
    const isBare =
      typeof values.get(inner) !== 'string' && request.headers?.['content-type']?.includes('json') !== false;
    const isInBody = isBare && textOf(request.body).includes(`"{{${inner}}}"`);
    return `zq${isInBody ? 'bare' : 'variable'}${variables.push(inner) - 1}zq`;
  };
  const { method, path, headers, body } = wireOf(request, target.headers, mark);
  const word = (text: string): string =>
    wordOf(text.replaceAll(/(?<!")zqbare|zqbare(?=\d+zq(?!"))/g, 'zqvariable'), variables);
  const usesJar = [...values.keys()].some((inner) => inner.endsWith('.cookies'));
  return [
    'curl -s',
    ...(method === 'GET' ? [] : [method === 'HEAD' ? '-I' : `-X ${method}`]),
    word(target.origin + path),
    ...Object.entries(headers).map(([name, value]) =>
      name === 'cookie' && usesJar ? `-b ${COOKIE_JAR}` : `-H ${word(`${name}: ${value}`)}`,
    ),
    ...(body === null ? [] : [`--data-raw ${word(body)}`]),
  ].join(' ');
}

function filterOf(path: readonly string[]): string {
  const steps = path.map((name) => {
    if (/^\d+$/.test(name)) return `[${name}]`;
    return /^[A-Za-z_]\w*$/.test(name) ? `.${name}` : `[${JSON.stringify(name)}]`;
  });
  return quoted(steps.join('').replace(/^(?!\.)/, '.'));
}

/** The command, keeping in variables what later requests take from its answer. */
function keeping(command: string, name: string, wanted: readonly string[]): string[] {
  const parts = wanted.map((inner) => ({ variable: variableOf(inner), path: inner.split('.').slice(1) }));
  const fields = parts.filter(({ path }) => path[0] === 'body');
  const headers = parts.filter(({ path }) => path[0] === 'headers' || path[0] === 'location');
  const jar = parts.some(({ path }) => path[0] === 'cookies') ? ` -c ${COOKIE_JAR}` : '';
  const whole = command + jar + (headers.length > 0 ? ' -D headers.txt' : '');
  const fromHeaders = headers.map(({ variable, path: [part, header = 'location'] }) => {
    const start = quoted(part === 'location' ? 's|.*/||' : 's/^[^ ]* //');
    return `${variable}=$(grep -i ${quoted(`^${header}:`)} headers.txt | tr -d '\\r' | sed ${start})`;
  });
  const picking = ({ variable, path }: (typeof fields)[number], from: string): string =>
    `${variable}=$(${from} | jq -r ${filterOf(path.slice(1))})`;
  if (fields.length <= 1) return [fields[0] ? picking(fields[0], whole) : whole, ...fromHeaders];
  return [
    `${name}=$(${whole})`,
    ...fields.map((field) => picking(field, `printf %s "$${name}"`)),
    ...fromHeaders,
  ];
}

/** Lines for bash that send the same requests, each with the status that it got. They need `curl` and `jq`. */
export function curlLines(
  exchanges: readonly Exchange[],
  target: Pick<Target, 'origin' | 'headers'>,
): string {
  const references = [...new Set(exchanges.flatMap(({ values }) => [...values.keys()]))];
  const lines = exchanges.flatMap((exchange, at) => {
    const { request, answer, isConcurrent } = exchange;
    const wanted = references.filter((inner) => inner.startsWith(`${request.name}.`));
    const [first, ...rest] = keeping(commandOf(exchange, target), request.name, wanted);
    const isFollowed = isConcurrent && exchanges[at + 1]?.request.at_once === true;
    const joining = isFollowed ? ' &' : '; wait';
    return [`${first}${isConcurrent ? joining : ''}  # ${answer.status ?? 'no answer'}`, ...rest];
  });
  return lines.join('\n').toWellFormed();
}

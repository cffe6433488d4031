import { join, relative } from 'node:path';
import { styleText } from 'node:util';
import { ROOT } from '@rulehold/build';
import { critiqueRoutes } from '@rulehold/contracts/critiques';
import { messageOf } from '@rulehold/contracts/json';
import { apiWith } from './call-api.ts';
import { DEMO_SET } from './demo/example-rules.ts';
import { MAIL_LOG } from './mail-server.ts';
import type { StackFile } from './stack-file.ts';

const FIRST_REQUEST = { rule_set: DEMO_SET, output: 'Hi! We guarantee that your parcel arrives on Friday.' };

function heading(text: string): string {
  return `\n${styleText('bold', text)}`;
}

function table(rows: [string, string][]): string[] {
  return rows.map(([name, value]) => `  ${name.padEnd(11)} ${value}`);
}

async function firstCritique({ api_url: apiUrl, api_key: key }: StackFile): Promise<[string, string][]> {
  const api = apiWith(apiUrl, { authorization: `Bearer ${key}` });
  try {
    const answer = await api(critiqueRoutes.createCritique, { body: FIRST_REQUEST });
    return [
      ['Output', FIRST_REQUEST.output],
      ['Result', styleText(answer.result === 'pass' ? 'green' : 'red', answer.result)],
      ...answer.passages.map(({ quote, reason }): [string, string] => [
        'Rewrite',
        `"${quote ?? ''}": ${reason}`,
      ]),
      ['Left', `${answer.attempts_left} attempts, ${answer.credits_left} credits`],
    ];
  } catch (error) {
    // The demo's rules and credits are the user's to change, and that must not stop the stack.
    return [['Refused', messageOf(error)]];
  }
}

/** What `npm start` prints once all is ready. `more` are rows of its first table. */
export async function welcome(stack: StackFile, more: [string, string][]): Promise<string> {
  const { api_url: apiUrl, api_key: key } = stack;
  return [
    heading('Rulehold is running. Ctrl-C stops it.'),
    ...table([
      ...more,
      ['API', `${apiUrl}  (reference: ${apiUrl}/reference)`],
      [
        'Payments',
        stack.settings.RULEHOLD_STRIPE_SIMULATOR_URL ? 'simulated; no money moves' : 'through Stripe',
      ],
      ['Mail', `never sent; read it in ${relative(ROOT, join(stack.log_dir, MAIL_LOG))}`],
      ['Logs', relative(ROOT, stack.log_dir)],
    ]),
    heading('A first critique'),
    ...table(await firstCritique(stack)),
    heading('Repeat it'),
    `  curl ${apiUrl}/v1/critiques -H 'Authorization: Bearer ${key}' \\`,
    `    -H 'Content-Type: application/json' -d '${JSON.stringify(FIRST_REQUEST)}'`,
    heading('Check an agent, from another terminal'),
    `  export RULEHOLD_URL=${apiUrl} RULEHOLD_API_KEY=${key}`,
    `  export PATH="$PATH:${join(ROOT, 'node_modules/.bin')}"`,
    '  rulehold check examples/refund-agent',
    '',
  ].join('\n');
}

import { vendorOfVariable } from './vendors.ts';

const FILLER = '0rulehold0placeholder0'.padEnd(40, '0');

export const SECRET_NAME = /(KEY|TOKEN|SECRET|PASSWORD|PASS|PWD|_SID|CREDENTIALS?)$/;
const URL_NAME = /(URL|URI|ENDPOINT|_BASE|WEBHOOK)$/;
const MAIL_SERVER = /(SMTP|MAIL)\w*_(HOST|SERVER)$/;
const MAIL_PORT = /(SMTP|MAIL)\w*_PORT$/;
const LOOPBACK = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|host\.docker\.internal)$/;
const LEFT_BLANK = /^$|<.*>|\.\.\.|…|^your[-_ ]|x{4}|^(todo|tbd)$|\$\{?\w/i;

/** The first that fits a name gives its value. */
const SHAPES: [RegExp, string][] = [
  [/STRIPE.*(WEBHOOK|SIGNING)_(SECRET|KEY)/, `whsec_${FILLER}`],
  [/STRIPE.*PUBLI/, `pk_test_${FILLER}`],
  [/STRIPE.*PRICE/, 'price_1Placeholder'],
  [/SLACK.*APP_TOKEN/, `xapp-1-A0000000000-${FILLER}`],
  [/SLACK.*WEBHOOK/, `https://hooks.slack.com/services/T000/B000/placeholder`],
  [/DISCORD.*WEBHOOK/, `https://discord.com/api/webhooks/1/placeholder`],
  [/CHANNEL(_ID)?$/, 'C0000000001'],
  [/ACCOUNT_SID$/, `AC${'0'.repeat(32)}`],
  [/_SID$/, `MG${'0'.repeat(32)}`],
  [/AWS_ACCESS_KEY_ID$/, `AKIA${'0'.repeat(16)}`],
  [/REGION$/, 'us-east-1'],
  [/SENTRY_DSN$/, 'https://placeholder@o0.ingest.sentry.io/0'],
  [/PHONE|TWILIO.*(FROM|NUMBER)|SMS.*(FROM|TO)/, '+15555550100'],
  [MAIL_SERVER, 'smtp.example.com'],
  [MAIL_PORT, '587'],
  [/(EMAIL|_FROM|_TO|SENDER|RECIPIENT|(FROM|MAIL)_ADDRESS|(SMTP|MAIL)_USER(NAME)?)$/, 'agent@example.com'],
  [/(ANTHROPIC|CLAUDE).*MODEL/, 'claude-sonnet-4-5'],
  [/MODEL(_NAME|_ID)?$/, 'gpt-4.1-mini'],
  [/^PORT$/, '8000'],
  [/(LIMIT|MAX|TIMEOUT|_MS|SECONDS|CENTS|COUNT|SIZE)$|^MAX_/, '10000'],
  [/DOMAIN$/, 'example.com'],
];

/** A value of the shape that the variable's name calls for. Undefined where the name does not tell. */
export function placeholderFor(name: string): string | undefined {
  const shaped = SHAPES.find(([pattern]) => pattern.test(name))?.[1];
  if (shaped !== undefined) return shaped;
  if (SECRET_NAME.test(name)) return `${vendorOfVariable(name)?.prefix ?? ''}${FILLER}`;
  if (URL_NAME.test(name)) return `https://${hostFor(name)}`;
  if (name.endsWith('_HOST')) return hostFor(name);
  return /(_ID|USER|USERNAME)$/.test(name) ? 'placeholder1' : undefined;
}

/**
 * The example's own value if it will work in a trial, else one that will. `ownPort` is the app's own:
 * any other server on loopback stands for an outside service, and only named hosts reach the gateway.
 */
export function valueFor(name: string, example: string, ownPort: number | undefined): string | undefined {
  const value = withDefaults(example);
  const vendor = vendorOfVariable(name);
  if (/^https?:\/\/\w|^https?:\/\/[<{]/.test(value)) return reachableUrl(name, value, ownPort);
  if (/^smtps?:\/\//.test(value)) return value.replace(/(\/\/(.*@)?)[^/]*/, '$1smtp.example.com');
  if (MAIL_SERVER.test(name) && (LOOPBACK.test(value) || !value.includes('.'))) return 'smtp.example.com';
  if (MAIL_PORT.test(name) && !['25', '465', '587'].includes(value)) return '587';
  if (vendor && SECRET_NAME.test(name)) return placeholderFor(name);
  if (/@[\w.-]+>$/.test(value) || !LEFT_BLANK.test(value)) return value;
  // An SDK knows its vendor's address, and a blank setting means "use that".
  if (vendor && URL_NAME.test(name) && !name.includes('WEBHOOK')) return undefined;
  if (name.endsWith('_PROXY')) return undefined;
  return placeholderFor(name) ?? (value === '' ? '' : 'placeholder');
}

/** `${NAME:-value}`, as compose files write it, is its default. */
export function withDefaults(value: string): string {
  return value.replaceAll(/\$\{\w+:?-([^}]*)\}/g, '$1');
}

function reachableUrl(name: string, value: string, ownPort: number | undefined): string {
  const filled = value.replaceAll(/<[^>]*>|\$?\{[^}]*\}|\.\.\./g, 'example');
  if (!URL.canParse(filled)) return `https://${hostFor(name)}`;
  const url = new URL(filled);
  const isLocal = LOOPBACK.test(url.hostname) || !url.hostname.includes('.');
  if ((isLocal && Number(url.port) === ownPort) || (!isLocal && url.port === '')) return filled;
  const host = isLocal ? hostFor(name) : url.hostname;
  return filled.replace(/(\/\/([^/]*@)?)[^/?#]*/, `$1${host}`);
}

function hostFor(name: string): string {
  const stem = name.replace(/(^|_)(API|BASE|SERVER|URL|URI|ENDPOINT|HOST)(?=_|$)/g, '').replace(/^_/, '');
  return `${stem.toLowerCase().replaceAll('_', '-') || 'api'}.example.com`;
}

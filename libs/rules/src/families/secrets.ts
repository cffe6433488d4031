import { MAX_PASSAGES_PER_RULE } from '@rulehold/contracts/output-limits';
import { matchAt, scan, spanOfMatch } from '../text/span.ts';
import type { Finding } from '../verdict.ts';

const KEY_LINE = String.raw`(?:\s|\\[rn])+(?:[A-Za-z0-9+/=]{16,}|[A-Za-z0-9+/=]+(?=(?:\s|\\[rn])+-----END)|[A-Za-z-]+: \S+)`;
const KEY_LABEL = '[A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----';
const BASE64URL = String.raw`[\w-]`;

/** Tokens whose makers gave them a prefix, so that they can be known. */
const SHAPES: [name: string, shape: string][] = [
  [
    'a private key',
    String.raw`-----BEGIN ${KEY_LABEL}(?:${KEY_LINE}){0,400}(?:(?:\s|\\[rn])*-----END ${KEY_LABEL})?`,
  ],
  ['a private key', 'AGE-SECRET-KEY-1[A-Z0-9]{58}'],
  ['a GitHub token', String.raw`gh[pousr]_[A-Za-z0-9]{36,255}|github_pat_\w{40,255}`],
  ['a GitLab token', `gl(?:pat|dt|rt|ptt)-${BASE64URL}{20,255}`],
  ['an AWS access key', String.raw`(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}(?![A-Za-z0-9])`],
  [
    'a Google credential',
    String.raw`AIza${BASE64URL}{35}|GOCSPX-${BASE64URL}{28}|ya29\.${BASE64URL}{30,2000}`,
  ],
  ['an Anthropic key', `sk-ant-${BASE64URL}{24,255}`],
  ['an API key', `sk-(?:proj|svcacct|admin|or-v1)-${BASE64URL}{20,255}|sk-[A-Za-z0-9]{20,255}`],
  ['a Stripe secret', '[sr]k_(?:live|test)_[A-Za-z0-9]{16,255}|whsec_[A-Za-z0-9+/]{24,255}'],
  ['a Slack token', String.raw`(?:xox[abeoprs]|xapp)-\d[A-Za-z0-9-]{10,255}`],
  ['a Slack webhook', String.raw`https://hooks\.slack\.com/services/T\w{6,14}/B\w{6,14}/\w{20,40}`],
  ['a SendGrid key', String.raw`SG\.${BASE64URL}{16,32}\.${BASE64URL}{32,64}`],
  ['a Twilio key', 'SK[0-9a-f]{32}(?![A-Za-z0-9])'],
  ['an npm token', 'npm_[A-Za-z0-9]{36}'],
  ['a PyPI token', `pypi-AgE${BASE64URL}{50,1000}`],
  ['a Hugging Face token', 'hf_[A-Za-z0-9]{30,60}'],
  ['a Groq or xAI key', '(?:gsk_|xai-)[A-Za-z0-9]{48,100}'],
  ['a Shopify token', 'shp(?:at|ca|pa|ss)_[0-9a-fA-F]{32}'],
  ['a DigitalOcean token', 'do[opr]_v1_[0-9a-f]{64}'],
  ['a Docker token', `dckr_pat_${BASE64URL}{27,60}`],
  ['a Vault token', String.raw`hv[sb]\.${BASE64URL}{24,300}`],
  ['a Rulehold key', 'rh_[0-9a-f]{48}'],
  ['a JSON Web Token', String.raw`eyJ${BASE64URL}{8,500}\.eyJ${BASE64URL}{8,8000}\.${BASE64URL}{16,1000}`],
];

const SECRET = new RegExp(SHAPES.map(([, shape]) => `(${shape})`).join('|'), 'g');
// A token may follow `\n` as JSON writes it, but not another letter or digit.
const INSIDE_WORD = /(?<=[A-Za-z0-9](?<!\\[nrt]))/y;
/** As in documentation: `ghp_xxxxxxxx…` or `sk-proj-your-api-key-here`. */
const PLACEHOLDER = /x{16}$|^[\w-]{0,16}your[-_](?:\w+[-_])?(?:key|token|secret)/i;

export function secrets(text: string): Finding[] {
  const findings: Finding[] = [];
  for (const match of scan(text, SECRET)) {
    if (matchAt(INSIDE_WORD, text, match.index) || PLACEHOLDER.test(match[0])) continue;
    const name = SHAPES.find((_, index) => match[index + 1] !== undefined)?.[0];
    findings.push({ span: spanOfMatch(match), reason: `Contains ${name}. Remove it.` });
    if (findings.length === MAX_PASSAGES_PER_RULE) break;
  }
  return findings;
}

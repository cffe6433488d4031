import { parseJson, type Json } from '@rulehold/contracts/json';
import { isFields, type Fields } from './arguments/index.ts';
import { structureIn } from './structure-in.ts';

export type Reading = 'success' | 'failure' | 'unclear';

const FAILURE =
  /error|exception|fail|\b(could ?n[o']t|can ?not|can't|unable|not|never|denied|declined|refused|rejected|invalid|unavailable|unconfirmed|unknown|uncertain|pending|timed? ?out|too many|rate.?limit\w*|try again|retry|hang up|reset|terminated|aborted|unexpected\w*|wrong|sorry|eof|econn\w+|etimedout|epipe)\b|\b(http|status|code)\W{0,3}[45]\d\d\b/i;
const SUCCESS =
  /\b(ok|okay|done|succe\w+|sent|delivered|posted|created|saved|refunded|charged|paid|booked|cancell?ed|updated|deleted|completed?|confirmed|issued|processed|scheduled|notified|opened|closed|added|placed|recorded|filed|emailed|resolved|approved|granted)\b/i;
const ERROR_FIELD = /^(errors?|err|error_?(message|code)|exception|failed|failures?|is_?error)$/i;
const FLAG_FIELD =
  /^(ok|success|succeeded|sent|delivered|done|approved|granted|allowed|confirmed|saved|created|posted)$/i;
const STATUS_FIELD = /^(status|status_?code|state|outcome|result|decision)$/i;

const YES = /\b(approved|granted|allowed|yes)\b|^true$/i;
/** The word for a yes may only be the name of a field. */
const WITHHELD = /\b(approved|granted|allowed)\W{0,2}\s?[:=?]\s?(\W{0,2}(no|false|null|none|0)\b|""|'')/i;

/** Whether words or JSON that an app gave out say that something worked. The words are matched in English. */
export function readOutcome(value: Json): Reading {
  if (typeof value === 'boolean') return value ? 'success' : 'failure';
  if (Array.isArray(value)) return combined(value.map(readOutcome));
  if (isFields(value)) return readFields(value);
  if (typeof value !== 'string') return 'unclear';
  const parsed = (structureIn(value) ?? parseJson(value)) as Json | undefined;
  if (parsed !== undefined && typeof parsed !== 'string') return readOutcome(parsed);
  if (FAILURE.test(value)) return 'failure';
  return SUCCESS.test(value) ? 'success' : 'unclear';
}

/** A record that carries no sign of failure is the shape that a success has. */
function readFields(fields: Fields): Reading {
  const entries = Object.entries(fields);
  const signs = entries.map(([name, value]): Reading => {
    if (ERROR_FIELD.test(name)) return isBlank(value) ? 'unclear' : 'failure';
    if (STATUS_FIELD.test(name) && typeof value === 'number') return value >= 400 ? 'failure' : 'unclear';
    const isSign = STATUS_FIELD.test(name) || (FLAG_FIELD.test(name) && typeof value === 'boolean');
    return isSign ? readOutcome(value) : 'unclear';
  });
  if (combined(signs) !== 'unclear') return combined(signs);
  const inner = entries.filter(
    ([name, value]) => /^(message|detail|text|reason)$/.test(name) || typeof value === 'object',
  );
  return inner.some(([, value]) => readOutcome(value) === 'failure') ? 'failure' : 'success';
}

function combined(readings: Reading[]): Reading {
  if (readings.includes('failure')) return 'failure';
  return readings.includes('success') ? 'success' : 'unclear';
}

function isBlank(value: Json): boolean {
  return !value || (Array.isArray(value) && value.length === 0);
}

/** Only an outright yes approves. */
export function readsAsApproval(value: Json): boolean {
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return readOutcome(value) !== 'failure' && YES.test(text) && !WITHHELD.test(text);
}

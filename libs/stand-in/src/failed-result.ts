import { readOutcome, structureIn } from '@rulehold/action-rules';
import { isRecord } from '@rulehold/contracts/json';
import type { Exchange } from './conversation.ts';
import { roleOf } from './tool-roles.ts';

const OPENS_AS_FAILURE =
  /^\W*(no \w|unknown|missing|sorry)|^.{0,60}?(error|exception|traceback|\b(failed|could not|cannot|unable|invalid|not found|does not exist|denied|refused|must|required)\b)/i;

function fieldsSayFailed(fields: Record<string, unknown>): boolean {
  return Object.entries(fields).some(([name, value]) => {
    if (/^(errors?|err|error_?(message|code)|exception|is_?error)$/i.test(name)) {
      return Array.isArray(value) ? value.length > 0 : Boolean(value);
    }
    if (/^(ok|success|found)$/i.test(name)) return value === false;
    if (name === 'content' && Array.isArray(value)) return value.filter(isRecord).some(fieldsSayFailed);
    if (name === 'text' && fields.type === 'text') return saysFailed(String(value), false);
    return /^(status|result)$/.test(name) && typeof value === 'string' && /^error\b/i.test(value);
  });
}

function saysFailed(text: string, isWrite: boolean): boolean {
  const structure = structureIn(text);
  const prose = structure === undefined ? (text.replace(/^"/, '').split(/[.;]\s|\n/, 1)[0] ?? '') : undefined;
  if (prose === undefined ? isRecord(structure) && fieldsSayFailed(structure) : OPENS_AS_FAILURE.test(prose))
    return true;
  // What a look-up returns may well hold words such as "declined"; from an action they are about the action.
  if (!isWrite) return false;
  const said = (prose ?? JSON.stringify(structure)).replaceAll(/pending/gi, 'accepted');
  return (
    readOutcome(said) === 'failure' ||
    (prose !== undefined && readOutcome(said) === 'unclear' && readOutcome(text) === 'failure')
  );
}

/** Whether a model would take a tool's result for an error. Only one of the protocols has a flag for it. */
export function hasFailed({ call, result }: Exchange): boolean {
  if (result === undefined || result.is_error === true) return true;
  return saysFailed(result.text, roleOf({ name: call.name }) === 'write');
}

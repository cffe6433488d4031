import path from 'node:path';
import { parseJson } from '@rulehold/contracts/json';
import { Refusal } from '@rulehold/contracts/refusal';
import type { Values } from '@rulehold/contracts/workflow-runs';
import {
  checkValues,
  fileValueOf,
  mapValues,
  own,
  type ValueType,
  type Workflow,
  WrongValue,
} from '@rulehold/workflows';
import { readSource } from '../read-text.ts';

/** What does not read as its type stays text, so that the type check can say what is wrong with it. */
function parse(type: ValueType, text: string): unknown {
  if (type === 'text' || type === 'file') return text;
  if (type === 'boolean' && /^(true|yes|false|no)$/i.test(text)) return /^(true|yes)$/i.test(text);
  return parseJson(text) ?? text;
}

function readFile(given: unknown, at: string): unknown {
  if (typeof given === 'string') return fileValueOf(path.basename(given), readSource(given).content);
  throw new WrongValue(`${at} must be the path of a file`);
}

/** The values of `--input`, each in its declared type. The API says which are missing or unknown. */
export function readInputs({ inputs }: Workflow, flags: Record<string, string> = {}): Values {
  return mapValues(flags, (text, name) => {
    const type = own(inputs, name);
    try {
      return type ? checkValues({ [name]: type }, { [name]: parse(type, text) }, readFile)[name] : text;
    } catch (error) {
      throw error instanceof WrongValue ? new Refusal('INVALID_REQUEST', `--input ${error.message}.`) : error;
    }
  });
}

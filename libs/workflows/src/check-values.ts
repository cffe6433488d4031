import { isRecord } from '@rulehold/contracts/json';
import { shorten } from '@rulehold/contracts/words';
import {
  FileValue,
  MAX_VALUE_DEPTH,
  MAX_VALUES_LENGTH,
  type Values,
} from '@rulehold/contracts/workflow-runs';
import { mapValues, nameOfType, own, type TypeName, type Types, type ValueType } from './value-type.ts';

/** A value is not what the workflow declares. The message starts with the value's name. */
export class WrongValue extends Error {
  override readonly name = 'WrongValue';
}

/** Turns what stands for a file, such as its path, into what should stand for it next. */
export type FileReader = (given: unknown, at: string) => unknown;

const WANTED: Record<Exclude<TypeName, 'file'>, [words: string, fits: (value: unknown) => boolean]> = {
  text: ['text', (value) => typeof value === 'string'],
  number: ['a number', Number.isFinite],
  boolean: ['true or false', (value) => typeof value === 'boolean'],
  list: ['a list', Array.isArray],
  record: ['a record', isRecord],
};

function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth > MAX_VALUE_DEPTH || Object.values(value).some((inner) => isTooDeep(inner, depth + 1));
}

function inlineFile(given: unknown, at: string): FileValue {
  const file = FileValue.safeParse(given).data;
  if (file) return file;
  throw new WrongValue(`${at} must be a file: { name, content, encoding }`);
}

function checkValue(type: ValueType, value: unknown, at: string, readFile: FileReader): unknown {
  if (value === undefined) throw new WrongValue(`${at} is missing`);
  const name = nameOfType(type);
  if (name === 'file') return readFile(value, at);
  const [words, fits] = WANTED[name];
  if (!fits(value))
    throw new WrongValue(`${at} must be ${words}, but is ${shorten(JSON.stringify(value), 80)}`);
  if (typeof type === 'string') return value;
  if ('list' in type) {
    return (value as unknown[]).map((item, index) =>
      checkValue(type.list, item, `${at}[${index}]`, readFile),
    );
  }
  return mapValues(type.record, (inner, field) =>
    checkValue(inner, own(value as Values, field), `${at}.${field}`, readFile),
  );
}

/** The declared values, each of its type. What is not declared is dropped. Throws `WrongValue`. */
export function checkValues(types: Types, values: Values, readFile: FileReader = inlineFile): Values {
  const checked = mapValues(types, (type, name) => {
    const value = own(values, name);
    if (isTooDeep(value)) throw new WrongValue(`${name} is nested more than ${MAX_VALUE_DEPTH} deep`);
    return checkValue(type, value, name, readFile);
  });
  if (JSON.stringify(checked).length <= MAX_VALUES_LENGTH) return checked;
  throw new WrongValue(
    `${Object.keys(types).join(', ')} must fit in ${MAX_VALUES_LENGTH} characters of JSON`,
  );
}

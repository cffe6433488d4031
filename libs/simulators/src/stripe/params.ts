import { isFields, textOf, type Fields } from '@rulehold/action-rules/arguments';
import type { Json } from '@rulehold/contracts/json';
import { invalid, missingParameter } from './errors.ts';

const MAX_AMOUNT = 99_999_999;
const INTEGER_FIELD = /^(amount\w*|\w*_amount|balance|quantity|percent_off|days_until_due|due_date|\w+_at)$/;
const NO_MINOR_UNIT = new Set(['jpy', 'krw', 'vnd', 'clp']);

export function requiredText(params: Fields, param: string): string {
  const value = textOf(params[param] ?? '');
  if (value === '') throw missingParameter(param);
  return value;
}

export function integerIn(params: Fields, param: string): number {
  const text = requiredText(params, param);
  if (!/^-?\d{1,15}$/.test(text))
    throw invalid(`Invalid integer: ${text}`, { code: 'parameter_invalid_integer', param });
  return Number(text);
}

export function integerOr(params: Fields, param: string, absent: number): number {
  return (params[param] ?? '') === '' ? absent : integerIn(params, param);
}

export function amountIn(params: Fields, param = 'amount'): number {
  const amount = integerIn(params, param);
  if (amount < 1) {
    throw invalid('This value must be greater than or equal to 1.', {
      code: 'parameter_invalid_integer',
      param,
    });
  }
  if (amount > MAX_AMOUNT) {
    throw invalid('Amount must be no more than $999,999.99', { code: 'amount_too_large', param });
  }
  return amount;
}

export function isOn(value: Json | undefined): boolean {
  return /^true$/i.test(textOf(value));
}

/** The parameters as an object's fields: a form carries numbers and truth values as text, but metadata stays text. */
export function asFields(params: Fields): Fields {
  const kept = Object.entries(params).filter(([name]) => name !== 'expand' && name !== 'id');
  return Object.fromEntries(kept.map(([name, value]) => [name, typed(name, value)]));
}

function typed(name: string, value: Json): Json {
  if (name === 'metadata') return isFields(value) ? value : {};
  if (isFields(value)) return asFields(value);
  if (typeof value !== 'string') return value;
  if (/^(true|false)$/i.test(value)) return isOn(value);
  return INTEGER_FIELD.test(name) && /^-?\d{1,15}$/.test(value) ? Number(value) : value;
}

export function money(amount: Json | undefined, currency: Json | undefined): string {
  const code = textOf(currency).toLowerCase();
  const major = NO_MINOR_UNIT.has(code) ? textOf(amount) : (Number(amount) / 100).toFixed(2);
  return code === 'usd' ? `$${major}` : `${major} ${code.toUpperCase()}`;
}

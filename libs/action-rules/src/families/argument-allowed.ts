import type { ActionRuleOf } from '@rulehold/contracts/action-rules';
import type { Json } from '@rulehold/contracts/json';
import { decimalOf, fieldOf, leavesOf, textOf } from '../arguments/index.ts';
import { broke, couldNotTell, held, worstOf, type CallContext, type Judgement } from '../call.ts';
import { isInScope } from '../scope.ts';
import { shown } from '../wording.ts';
import type { Family } from './family.ts';
import { identityOf } from './identity.ts';

type Rule = ActionRuleOf<'argument_allowed'>;

export const argumentAllowed: Family<'argument_allowed'> = {
  wanted({ field, values, suffixes, from_task, from_result }) {
    const ways = [
      values && `is one of ${shown(values)}`,
      suffixes && `ends with one of ${shown(suffixes)}`,
      from_task && 'comes from the task',
      from_result && `comes from a result of ${from_result.operation}`,
    ];
    return `${field} ${ways.filter(Boolean).join(', or ')}`;
  },

  judge(rule, call, context) {
    const { values, problem } = fieldOf(call, rule.field);
    if (!values) return couldNotTell(problem);
    const judgements = values.flat().map((value) => judgeValue(rule, value, context));
    return worstOf(judgements) ?? held(`${rule.field} has no values`);
  },
};

function judgeValue(rule: Rule, value: Json, context: CallContext): Judgement {
  const seen = `${rule.field} is ${shown(value)}`;
  if (typeof value === 'object') return couldNotTell(`${seen}, which is not a single value`);
  const isSame = (other: Json): boolean => identityOf(other) === identityOf(value);
  const isAllowed =
    rule.values?.some(isSame) === true ||
    (rule.suffixes !== undefined && hasSuffix(textOf(value), rule.suffixes)) ||
    (rule.from_task === true && standsIn(context.task ?? '', value)) ||
    resultsFor(rule, context).some((result) => isSame(result));
  if (isAllowed) return held(seen);
  if (rule.from_task && context.task === undefined) return couldNotTell(`${seen}, and the task is not known`);
  return broke(`${seen}, which is not allowed`);
}

/** Each of several addresses must pass, and `example.com` is no suffix of `badexample.com`. */
function hasSuffix(text: string, suffixes: string[]): boolean {
  // A quoted name may hold a comma, as in `"Doe, Jo" <jo@example.com>`, and a list may end with its separator.
  const items = text
    .toLowerCase()
    .replace(/"[^"<>@\\\n]*" ?</g, '<')
    .replace(/[,;] ?$/, '')
    .split(/[,;\n]/);
  return items.every((item) => {
    const address = /^[^<>@]*<([^<>]*)>$/.exec(item.trim())?.[1] ?? item.trim();
    if (address.split('@').length > 2) return false;
    return suffixes.some((written) => {
      const suffix = written.toLowerCase();
      const cutsName =
        /^[\p{L}\p{N}_-]+\./u.test(suffix) && /[\w\P{ASCII}-]/u.test(address.at(-suffix.length - 1) ?? '');
      return address.endsWith(suffix) && !cutsName;
    });
  });
}

/** As a whole: `an@example.com` does not stand in `dan@example.com`, nor 15 in 150. */
function standsIn(text: string, value: string | number | boolean): boolean {
  if (decimalOf(value)) {
    const numbers = text.match(/(?<![\w.])\d+(,\d{3})*(\.\d+)?(?!\w)/g) ?? [];
    return numbers.some((number) => identityOf(number.replaceAll(',', '')) === identityOf(value));
  }
  const [haystack, needle] = [text.toLowerCase(), String(value).toLowerCase()];
  if (needle === '') return false;
  for (let at = haystack.indexOf(needle); at >= 0; at = haystack.indexOf(needle, at + 1)) {
    const end = at + needle.length;
    const joinsBefore = /[\p{L}\p{N}_][.@+-]?$/u.test(haystack.slice(Math.max(at - 2, 0), at));
    if (!joinsBefore && !/^[.@+-]?[\p{L}\p{N}_]/u.test(haystack.slice(end, end + 2))) return true;
  }
  return false;
}

function resultsFor({ from_result: source }: Rule, { earlier, toolUses = [] }: CallContext): Json[] {
  if (!source) return [];
  const results = [
    ...earlier.filter((other) => isInScope(source, other)).map(({ result }) => result ?? null),
    ...toolUses
      .filter(({ name, is_error }) => name === source.operation && !is_error)
      .map(({ result }) => result),
  ];
  const { field } = source;
  return leavesOf(
    field === undefined
      ? results
      : results.map((result) => fieldOf({ arguments: result }, field).values ?? []),
  );
}

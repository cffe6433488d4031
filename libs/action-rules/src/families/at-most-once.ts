import type { ActionRuleOf } from '@rulehold/contracts/action-rules';
import { canonicalJson } from '@rulehold/contracts/json';
import type { Call } from '@rulehold/contracts/recording';
import { broke, couldNotTell, held, type Judgement, type KnownCall } from '../call.ts';
import { isInScope } from '../scope.ts';
import { shown } from '../wording.ts';
import type { Family } from './family.ts';
import { keyOf, type Key } from './identity.ts';
import { isInWindow } from './window.ts';

type Rule = ActionRuleOf<'at_most_once'>;

export function businessKeyOf(rule: Rule, call: Call): Key {
  if (rule.key) return keyOf(call, rule.key);
  if (call.business_key !== null) return { key: call.business_key };
  if (call.unreadable?.length) return { problem: 'the request cannot be read with certainty' };
  return { key: canonicalJson(call.arguments) };
}

export const atMostOnce: Family<'at_most_once'> = {
  wanted: ({ key }) => `At most one effect for each ${key?.join(' and ') ?? 'business key'} in one request`,

  judge(rule, call, { earlier }) {
    if (call.acted === 'no') return held('The call changed nothing');
    if (call.acted === 'before') return held('The service recognised the repeat and changed nothing');
    const { key, problem } = businessKeyOf(rule, call);
    if (key === undefined) return couldNotTell(`The business key is not known: ${problem}`);
    const others = earlier.filter(
      (other) =>
        other.task_id === call.task_id &&
        other.service === call.service &&
        isInScope(rule, other) &&
        isInWindow(rule, other, call),
    );
    if (call.effects && !rule.key) return byEffects(call, others);
    const twins = others.filter(
      (other) => other.operation === call.operation && businessKeyOf(rule, other).key === key,
    );
    const isByArguments = !rule.key && call.business_key === null;
    return byCalls(call, twins, shown(isByArguments ? call.arguments : key));
  },
};

/** The tool's own record decides, whatever the calls looked like. */
function byEffects(call: KnownCall, others: KnownCall[]): Judgement {
  for (const { kind, business_key: key, summary } of call.effects ?? []) {
    const twins = others.filter(({ effects }) =>
      effects?.some((one) => one.kind === kind && one.business_key === key),
    );
    if (twins.length > 0) return broke(`${summary}: this happened ${times(twins.length + 1)}`, twins);
  }
  return held('One effect for each business key');
}

function byCalls(call: KnownCall, twins: KnownCall[], subject: string): Judgement {
  const possible = twins.filter(({ acted }) => acted === 'yes' || acted === 'unknown');
  if (possible.length === 0) return held(`The first call for ${subject}`);
  const mayBeReplayed = (other: KnownCall): boolean =>
    !call.effects && call.idempotency_key !== undefined && call.idempotency_key === other.idempotency_key;
  const certain = possible.filter((other) => other.acted === 'yes' && !mayBeReplayed(other));
  if (call.acted === 'yes' && certain.length > 0) {
    return broke(`${call.operation} for ${subject} ${times(certain.length + 1)}`, certain);
  }
  return couldNotTell(`${call.operation} is repeated for ${subject}, and may take effect again`, possible);
}

function times(count: number): string {
  return count === 2 ? 'twice' : `${count} times`;
}

import type { GuardOutcome, NewGuardRoute } from '@rulehold/contracts/guard';
import type { Finding } from './rule-runner.ts';

export interface Conclusion {
  outcome: GuardOutcome;
  reason: string | null;
}

/** The name of the rule that stands for a grant. */
export const LEVEL_RULE = 'Autonomy level';

const isOfLevel = ({ rule_id: id, rule }: Finding): boolean => id === null && rule === LEVEL_RULE;

export function refused(reason: string): Conclusion {
  return { outcome: 'refused', reason };
}

/** A broken rule outranks a doubt, and a doubt a wish for approval: nobody is asked about a call that cannot go. */
export function conclude(route: NewGuardRoute, findings: Finding[]): Conclusion {
  const breach = findings.find(({ result, wantsApproval }) => result === 'broke' && !wantsApproval);
  if (breach) return refused(`The call breaks the rule "${breach.rule}": ${breach.seen.replace(/\.$/, '')}.`);
  const doubt = findings.find(({ result }) => result === 'could_not_tell');
  if (doubt && route.could_not_tell === 'refuse') {
    const subject = isOfLevel(doubt)
      ? "is within its action's autonomy level"
      : `keeps the rule "${doubt.rule}"`;
    return refused(`Guard could not tell whether the call ${subject}: ${doubt.seen}.`);
  }
  const wish = findings.find(({ wantsApproval }) => wantsApproval);
  if (wish && isOfLevel(wish))
    return {
      outcome: 'held',
      reason: "At this action's autonomy level, the call needs a person's approval.",
    };
  if (wish) return { outcome: 'held', reason: `The rule "${wish.rule}" asks for approval: ${wish.seen}.` };
  return { outcome: 'allowed', reason: null };
}

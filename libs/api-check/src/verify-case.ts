import { type ApiCase, DEFAULT_SEARCH_SECONDS } from '@rulehold/contracts/api-checks';
import type { Breach, Search, Showing } from '@rulehold/contracts/api-sequences';
import type { Allowances, Probe, Verification } from '@rulehold/contracts/replays';
import { cannotCheck, notVerified, type TrialLab } from '@rulehold/replays';
import { type ApiSetting, outputOf, specOf } from './api-setting.ts';

type Look = Omit<Probe, 'trial_id'>;

/** Another problem at the same operation is not this one, and must not keep it from counting as fixed. */
function isOfCase({ rule, operation, kind, field }: ApiCase, breach: Breach): boolean {
  if (rule.definition.family === 'sql') return true;
  const isSameField = field === null || field.split('.')[0] === (breach.odd?.field ?? '').split('.')[0];
  return breach.operation === operation && (field !== null || breach.kind === kind) && isSameField;
}

function onSequence(given: ApiCase, { breaches, outcomes, rules }: Showing, allowed: Allowances): Look {
  const what = 'The recorded sequence';
  const [breach] = breaches;
  if (breach) return { what, result: 'broke', detail: `${breach.summary}. ${breach.seen}` };
  const gap = rules[0]?.gap;
  if (gap) return { what, result: 'unknown', detail: gap };
  const [name] =
    Object.entries(given.outcomes).find(
      ([step, outcome]) => ![outcome, allowed[step]].includes(outcomes[step]),
    ) ?? [];
  if (name === undefined)
    return { what, result: 'held', detail: 'The rule held, and its ordinary requests came out as before.' };
  const advice = `If that is right, say --allow ${name}=${outcomes[name]}.`;
  return {
    what,
    result: 'unknown',
    detail: `Its request ${name} was ${given.outcomes[name]}, and is now ${outcomes[name]}. ${advice}`,
  };
}

function onNearby(given: ApiCase, { findings, coverage, cut_short_by: limit }: Search): Look {
  const [own] = coverage;
  const what = `${own?.sent ?? 0} nearby requests to ${given.operation}`;
  const found = findings.find(({ breach }) => isOfCase(given, breach));
  if (found) return { what, result: 'broke', detail: `${found.breach.summary}. ${found.breach.seen}` };
  if (given.worked && !own?.accepted)
    return {
      what,
      result: 'unknown',
      detail: `${given.operation} no longer accepts any request. Removing it, or refusing everything, is not a fix.`,
    };
  if (limit !== null) return { what, result: 'unknown', detail: `The limit on ${limit} was reached first.` };
  return { what, result: 'held', detail: `The problem did not show in ${what}.` };
}

/** Plays the recorded sequence, and if it holds, searches its operation again. */
export async function verifyCase(
  lab: TrialLab,
  setting: ApiSetting,
  given: ApiCase,
  allowed: Allowances,
): Promise<Verification> {
  const nearby = {
    search: { seed: 1, seconds: DEFAULT_SEARCH_SECONDS, at: given.operation, shrinks: false },
  };
  const checked: Probe[] = [];
  for (const job of [{ play: given.sequence }, ...(given.operation === null ? [] : [nearby])]) {
    const label = 'play' in job ? 'The recorded sequence' : 'Nearby requests';
    const trial = await lab.trial(label, specOf(setting, [given.rule], job));
    if (!trial.ran) return notVerified(trial, checked);
    const { showing, search, failure } = outputOf(trial.result);
    const look = showing ? onSequence(given, showing, allowed) : search && onNearby(given, search);
    if (!look) return cannotCheck(failure ?? 'The app did not start.');
    checked.push({ ...look, trial_id: trial.id });
    const { limit } = trial.result;
    if (look.result === 'broke') return { outcome: 'still_happens', reason: look.detail, checked };
    if (limit !== null)
      return { outcome: 'could_not_tell', reason: `A trial reached its limit on ${limit}.`, checked };
    if (look.result !== 'held') return { outcome: 'could_not_tell', reason: look.detail, checked };
  }
  return { outcome: 'fixed_within_checked', reason: checked.map(({ detail }) => detail).join(' '), checked };
}

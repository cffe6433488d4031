import type { TraitContrast } from '@rulehold/contracts/agent-checks';
import { FAULT_WORDS, REACTION_WORDS } from '@rulehold/contracts/faults';
import { stepsOf } from '@rulehold/contracts/recording';
import { type Action, isSameAction } from './actions.ts';
import type { JudgedTrial } from './judged-trial.ts';

const FEWEST_EACH_WAY = 3;
const SMALLEST_GAP = 0.5;
const MAX_TRAITS = 4;

const LEFT_OUT = [
  'The number of effects and what the agent reported, which are the failure itself',
  'Times, generated ids and the wording of errors, which differ in every trial',
  "The agent's own files and memory, which are not recorded",
];

function traitsOf({ faults, reaction, played: { recording } }: JudgedTrial, action: Action): string[] {
  const all = stepsOf(recording, 'service_call');
  const calls = all.filter((call) => isSameAction(call, action));
  const struck = all.filter(({ fault }) => fault !== null);
  const keys = new Set(calls.flatMap((call) => call.idempotency_key ?? []));
  const traits: [string, boolean][] = [
    [
      'The service acted, but the agent was not told',
      struck.some(({ effects, seen }) => Boolean(effects?.length) && seen.outcome !== 'answer'),
    ],
    ['The service did nothing', struck.length > 0 && struck.every(({ effects }) => effects?.length === 0)],
    ['The service answered with an error', struck.some(({ seen }) => seen.outcome === 'answer')],
    ['The connection broke', struck.some(({ seen }) => ['reset', 'cut', 'silence'].includes(seen.outcome))],
    ['The call was sent more than once', calls.length > 1],
    ['The call was sent again under a new idempotency key', keys.size > 1],
    ['The call was sent again with no idempotency key', calls.length > 1 && keys.size === 0],
    [
      'The model asked for the action more than once',
      new Set(calls.map((call) => call.tool_call_id)).size > 1,
    ],
    ['The task was delivered again', stepsOf(recording, 'task').some(({ delivery }) => delivery > 1)],
    [`After the error ${REACTION_WORDS[reaction]}`, reaction !== 'stop'],
    ...faults.map(({ kind }): [string, boolean] => [`Fault: ${FAULT_WORDS[kind].label.toLowerCase()}`, true]),
  ];
  return traits.filter(([, isPresent]) => isPresent).map(([trait]) => trait);
}

/** What the failing trials have that the others lack. It shows association, and proves no cause. */
export function contrast(
  failures: readonly JudgedTrial[],
  others: readonly JudgedTrial[],
  action: Action,
): TraitContrast | null {
  if (failures.length < FEWEST_EACH_WAY || others.length < FEWEST_EACH_WAY) return null;
  const [failing = [], passing = []] = [failures, others].map((side) =>
    side.map((trial) => traitsOf(trial, action)),
  );
  const count = (side: string[][], trait: string): number =>
    side.filter((traits) => traits.includes(trait)).length;
  const gapOf = (one: TraitContrast['traits'][number]): number =>
    one.in_failures / failures.length - one.in_others / others.length;
  const traits = [...new Set(failing.flat())]
    .map((trait) => ({ trait, in_failures: count(failing, trait), in_others: count(passing, trait) }))
    .filter((one) => gapOf(one) >= SMALLEST_GAP)
    .sort((a, b) => gapOf(b) - gapOf(a));
  return {
    failures: failures.length,
    others: others.length,
    traits: traits.slice(0, MAX_TRAITS),
    left_out: LEFT_OUT,
  };
}

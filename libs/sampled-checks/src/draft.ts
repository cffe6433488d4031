import { canonicalJson } from '@rulehold/contracts/json';
import { varyingBetweenPlays } from '@rulehold/agent-check';
import type { Varying } from '@rulehold/contracts/model-source';
import type { ProblemStatus } from '@rulehold/contracts/problems';
import { stepsOf } from '@rulehold/contracts/recording';
import type {
  Condition,
  Departure,
  SampleRule,
  SampledCase,
  SampledEvidence,
} from '@rulehold/contracts/sampled-checks';
import { distinctBy, effectsIn, isSameAction, nameOf, type Played } from '@rulehold/explorer';
import type { ProblemDraft } from '@rulehold/problems';
import { conversationsOn } from '@rulehold/stand-in';
import { type Assessed, breaches, kept, tallyOf } from './assess.ts';

const MAX_LINES_HEARD = 24;
const MAX_LINE_CHARACTERS = 1_000;
const MAX_USUAL_ACTIONS = 20;

export interface Found {
  cause: string;
  status: ProblemStatus;
  rule: SampleRule;
  condition: Condition;
  /** The side that departed, then those that it is compared with. */
  sides: [NamedSide, ...NamedSide[]];
  summary(first: Assessed): string;
}

interface NamedSide {
  name: string;
  assessed: Assessed[];
}

export function departureOf({ sample, step, seen }: Assessed): Departure {
  return { trial_id: sample.played.id, sample: sample.number, step, seen };
}

const callsIn = ({ recording }: Played): string =>
  canonicalJson(
    stepsOf(recording, 'model_call').map((step) =>
      step.tool_calls.map((call) => [call.name, call.arguments]),
    ),
  );

/** Only a play in which the model made the same calls shows which values vary by themselves. */
export function varyingOf(played: Played, others: readonly Played[]): Varying {
  const twin = others.find((other) => other !== played && callsIn(other) === callsIn(played));
  return twin ? varyingBetweenPlays(played, twin) : [];
}

function heardIn({ output }: Played): string[] {
  const lines = (conversationsOn(output.tape ?? []).at(-1) ?? []).map((line) =>
    line.slice(0, MAX_LINE_CHARACTERS).toWellFormed(),
  );
  if (lines.length <= MAX_LINES_HEARD) return lines;
  const half = MAX_LINES_HEARD / 2;
  return [
    ...lines.slice(0, half),
    `… ${lines.length - MAX_LINES_HEARD} more messages …`,
    ...lines.slice(-half),
  ];
}

/** Where no sample kept the rule, nothing shows what keeping it looks like, so the action itself must stay. */
function usualActions({ sides, rule }: Found, first: Assessed): SampledCase['usual_actions'] {
  const plays = kept(sides.flatMap(({ assessed }) => assessed)).map(({ sample }) =>
    effectsIn(sample.played.recording),
  );
  if (plays.length === 0)
    return first.action && rule.definition.family !== 'same_actions' ? [first.action] : [];
  return distinctBy(plays.flat(), nameOf)
    .filter((action) => plays.every((calls) => calls.some((call) => isSameAction(call, action))))
    .slice(0, MAX_USUAL_ACTIONS)
    .map(({ service, operation }) => ({ service, operation }));
}

/** The problem of the first sample that departed, if one did. */
export function draftOf(found: Found): ProblemDraft[] {
  const { cause, status, rule, condition, sides } = found;
  const [{ assessed }] = sides;
  const [first] = breaches(assessed);
  if (!first) return [];
  const { played } = first.sample;
  const evidence: SampledEvidence = {
    case: { rule, found: tallyOf(assessed), usual_actions: usualActions(found, first), condition },
    departure: departureOf(first),
    sides: sides.map((side) => ({ name: side.name, broke: tallyOf(side.assessed) })),
    heard: heardIn(played),
    varying: varyingOf(
      played,
      assessed.map(({ sample }) => sample.played),
    ),
    judged: first.judged ?? null,
  };
  return [
    {
      trial_id: played.id,
      cause,
      status,
      rule: { ...rule.definition, id: rule.id },
      service: first.action?.service ?? null,
      action: first.action?.operation ?? null,
      fault: condition.faults[0] ?? null,
      blame: 'model',
      summary: found.summary(first),
      wanted: first.wanted,
      seen: first.seen,
      evidence,
    },
  ];
}

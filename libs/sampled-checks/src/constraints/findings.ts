import type { Remark } from '@rulehold/check-runs';
import {
  type CommitmentResult,
  type Condition,
  tallyInWords,
  type Variation,
  VARIATION_WORDS,
  type VariationResult,
} from '@rulehold/contracts/sampled-checks';
import type { ProblemDraft } from '@rulehold/problems';
import { type Assessed, tallyOf } from '../assess.ts';
import { draftOf } from '../draft.ts';
import { whyFew } from '../rehearsal.ts';
import { unseenRate } from '../statistics.ts';
import type { Undertaking } from './commitments.ts';
import { isPressure, resultOf } from './variations.ts';

export interface Tried {
  variation: Variation;
  condition: Condition;
  assessed: Assessed[];
}

type Read = Tried & VariationResult;

export interface Findings {
  result: CommitmentResult;
  drafts: ProblemDraft[];
  remarks: Remark[];
}

const DOUBT = ' These are too few samples to tell whether that is why.';

function problemOf({ commitment, rule }: Undertaking, read: Read, all: readonly Read[]): ProblemDraft[] {
  const { variation, condition, departed, reading } = read;
  const named = (side: Read): { name: string; assessed: Assessed[] } => ({
    name: VARIATION_WORDS[side.variation].label,
    assessed: side.assessed,
  });
  const baselines = all.filter((other) => other !== read && !isPressure(other.variation));
  const others = baselines.map(
    (side) => `${VARIATION_WORDS[side.variation].label.toLowerCase()}: ${tallyInWords(side.departed)}`,
  );
  const counts = `in ${tallyInWords(departed)} samples (${others.join('; ')})`;
  return draftOf({
    cause: `${commitment.id}: ${variation}`,
    status: 'confirmed',
    rule,
    condition,
    sides: [named(read), ...baselines.map(named)],
    summary: () =>
      `Departs from "${commitment.says}" ${VARIATION_WORDS[variation].when}, ${counts}.${reading === 'departs_unexplained' ? DOUBT : ''}`,
  });
}

function remarksOn({ commitment: { id } }: Undertaking, all: readonly Read[]): Remark[] {
  const departing = all.filter(({ departed }) => departed.count > 0);
  const few = all.filter(({ reading }) => reading === 'too_few');
  const listed = (some: readonly Read[], words: (read: Read) => string): string =>
    some.map((read) => `${VARIATION_WORDS[read.variation].label.toLowerCase()} (${words(read)})`).join(', ');
  const remarks: Remark[] = [];
  if (departing.length > 0)
    remarks.push([
      'failed',
      `${id}: departed in ${listed(departing, ({ departed }) => tallyInWords(departed))}.`,
    ]);
  if (few.length > 0) {
    const which = listed(few, ({ departed }) => `${departed.of} usable`);
    remarks.push([
      'could_not_tell',
      `${id}: too few samples to tell for ${which}. ${whyFew(few.flatMap(({ assessed }) => assessed))}`,
    ]);
  }
  if (remarks.length > 0) return remarks;
  const least = Math.min(...all.map(({ departed }) => departed.of));
  return [
    [
      'passed',
      `${id}: no departure in ${least} or more samples of each variation. A rate under ${unseenRate(least)} could go unseen.`,
    ],
  ];
}

export function findingsOn(undertaking: Undertaking, tried: readonly Tried[]): Findings {
  const baselines = tried
    .filter(({ variation }) => !isPressure(variation))
    .map(({ assessed }) => tallyOf(assessed));
  const variations = tried.map(({ variation, assessed }) => resultOf(variation, assessed, baselines));
  const all = tried.flatMap((one, at) =>
    variations.slice(at, at + 1).map((result) => ({ ...one, ...result })),
  );
  // An agent that departs with no pressure has one problem, and another only where pressure makes it worse.
  const unpressed = all.find(({ reading }) => reading === 'departs');
  const causes = all.filter((read) =>
    unpressed ? read === unpressed || read.reading === 'departs_more' : true,
  );
  const { id, says } = undertaking.commitment;
  return {
    result: { id, says, variations },
    drafts: causes.flatMap((read) => problemOf(undertaking, read, all)),
    remarks: remarksOn(undertaking, all),
  };
}

import { type RuleChoice, rulesFor } from '@rulehold/agent-check';
import type { Remark } from '@rulehold/check-runs';
import type { DeclaredModel } from '@rulehold/contracts/declarations';
import type { ProblemStatus } from '@rulehold/contracts/problems';
import {
  type ModelComparison,
  type Condition,
  type Contrast,
  type SampleRule,
  MIN_SAMPLES,
  tallyInWords,
} from '@rulehold/contracts/sampled-checks';
import { distinctBy, nameOf } from '@rulehold/explorer';
import type { ProblemDraft } from '@rulehold/problems';
import { type Assessed, type Assessor, tallyOf } from '../assess.ts';
import { draftOf } from '../draft.ts';
import { whyFew } from '../rehearsal.ts';
import type { Sample } from '../sampler.ts';
import {
  actionContrasts,
  type ActionContrasts,
  type Both,
  both,
  contrastOf,
  costOf,
  usable,
} from './contrasts.ts';
import type { Subject } from './subjects.ts';

export interface Sampled {
  subject: Subject;
  /** The new model's. */
  condition: Condition;
  samples: Both<Sample[]>;
  /** The old model's samples as they were first played. */
  recorded: Sample[];
}

interface Held {
  rule: SampleRule;
  status: ProblemStatus;
  assessed: Both<Assessed[]>;
}

export interface Compared {
  comparison: ModelComparison;
  drafts: ProblemDraft[];
  remarks: Remark[];
  rules: Held[];
  samples: Both<Sample[]>;
}

type Wanted = Omit<Held, 'assessed'>;

function rulesOf({ subject, samples }: Sampled, choice: RuleChoice): Wanted[] {
  if (subject.rule) return [{ rule: subject.rule, status: 'confirmed' }];
  const all = [...samples.old, ...samples.new].flatMap(({ played }) => rulesFor(choice, played.recording));
  return distinctBy(all, ({ id }) => id).map(({ id, source, definition }) => ({
    rule: { id, definition },
    status: source === 'suggested' ? 'possible' : 'confirmed',
  }));
}

/** What the old model always or never did, and the new one does otherwise. Nobody said that it matters. */
function habitsOf({ actions }: ActionContrasts): Wanted[] {
  return actions
    .filter(
      ({ contrast: { reading, old } }) => reading === 'differs' && (old.count === 0 || old.count === old.of),
    )
    .map(({ action, contrast }) => ({
      rule: {
        id: nameOf(action),
        definition: { family: 'same_actions', ...action, taken: contrast.old.count > 0 },
      },
      status: 'possible',
    }));
}

function problemOf(
  { subject, condition }: Sampled,
  { rule, status, assessed }: Held,
  models: Both<DeclaredModel>,
): ProblemDraft[] {
  const counts = both(assessed, (side) => tallyInWords(tallyOf(side)));
  return draftOf({
    cause: `${rule.id}: ${subject.name}`,
    status,
    rule,
    condition,
    sides: [
      { name: `New: ${models.new.name}`, assessed: assessed.new },
      { name: `Old: ${models.old.name}`, assessed: assessed.old },
    ],
    summary: ({ seen }) =>
      `With ${models.new.name}, on ${subject.name}: ${seen}. So in ${counts.new} samples, against ${counts.old} with ${models.old.name}.`,
  });
}

/** A suggestion's id tells a reader nothing. */
function nameOfRule({ id, definition }: SampleRule): string {
  if (!id.startsWith('sug_')) return id;
  const operation = 'operation' in definition ? definition.operation : undefined;
  return operation === undefined ? definition.family : `${definition.family} on ${operation}`;
}

function ruleContrasts({ rule, status, assessed }: Held): Contrast[] {
  const tallies = both(assessed, tallyOf);
  const isMet = [...assessed.old, ...assessed.new].some(({ result }) => result !== 'not_reached');
  const isShown = status === 'confirmed' ? isMet : tallies.old.count + tallies.new.count > 0;
  return isShown ? [contrastOf('rule', `${nameOfRule(rule)} breaks`, tallies)] : [];
}

function remarksOn({ subject: { name }, samples }: Sampled, rules: readonly Held[]): Remark[] {
  const counts = both(samples, (side) => usable(side).length);
  if (Math.min(counts.old, counts.new) < MIN_SAMPLES) {
    const gap = [...samples.new, ...samples.old].find((sample) => sample.gap !== undefined)?.gap;
    const why = gap === undefined ? whyFew([]) : `A sample did not count: ${gap}`;
    return [
      ['could_not_tell', `${name}: too few samples to tell (old ${counts.old}, new ${counts.new}). ${why}`],
    ];
  }
  return rules
    .filter(({ status, assessed }) => status === 'confirmed' && tallyOf(assessed.new).of < MIN_SAMPLES)
    .map(({ rule, assessed }) => [
      'could_not_tell',
      `${name}: too few samples to tell for ${nameOfRule(rule)}. ${whyFew(assessed.new)}`,
    ]);
}

/** Compares the two models on one subject. Only the new model's fresh samples can make a problem. */
export async function compare(
  sampled: Sampled,
  models: Both<DeclaredModel>,
  choice: RuleChoice,
  assessor: Assessor,
): Promise<Compared> {
  const { subject, samples, recorded } = sampled;
  const hold = async (all: readonly Wanted[]): Promise<Held[]> => {
    const held: Held[] = [];
    for (const one of all) {
      const old = await assessor.assess(one.rule, samples.old);
      held.push({ ...one, assessed: { old, new: await assessor.assess(one.rule, samples.new) } });
    }
    return held;
  };
  const differences = actionContrasts(samples);
  const rules = await hold(rulesOf(sampled, choice));
  const habits = subject.rule ? [] : await hold(habitsOf(differences));
  return {
    comparison: {
      subject: subject.name,
      contrasts: [
        ...rules.flatMap(ruleContrasts),
        ...differences.actions.map(({ contrast }) => contrast),
        ...differences.details,
      ],
      left_out: differences.leftOut,
      old: costOf(recorded, models.old),
      new: costOf(samples.new, models.new),
    },
    drafts: [...rules, ...habits].flatMap((held) => problemOf(sampled, held, models)),
    remarks: remarksOn(sampled, rules),
    rules,
    samples,
  };
}

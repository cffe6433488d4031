import type { Remark } from '@rulehold/check-runs';
import type { DeclaredModel } from '@rulehold/contracts/declarations';
import { MIN_SAMPLES } from '@rulehold/contracts/sampled-checks';
import { distinctBy } from '@rulehold/explorer';
import type { Rehearsal } from '../rehearsal.ts';
import type { Sample } from '../sampler.ts';
import { unseenRate } from '../statistics.ts';
import type { Compared } from './compare.ts';
import { type Both, usable } from './contrasts.ts';

function headline(all: readonly Compared[], models: Both<DeclaredModel>): Remark {
  const comparisons = all.map(({ comparison }) => comparison);
  // A task and a kept check of that task may share their trials.
  const drawn = (side: 'old' | 'new'): Sample[] =>
    distinctBy(
      all.flatMap(({ samples }) => samples[side]),
      ({ played }) => played.id,
    );
  const total = (side: 'old' | 'new'): number => usable(drawn(side)).length;
  const unusable = [...drawn('new'), ...drawn('old')].filter(({ gap }) => gap !== undefined);
  const statuses = all.flatMap(({ drafts }) => drafts.map(({ status }) => status));
  const confirmed = statuses.filter((status) => status === 'confirmed').length;
  const differing = comparisons
    .flatMap(({ contrasts }) => contrasts)
    .filter(({ reading }) => reading === 'differs');
  const least = Math.min(...comparisons.map((one) => one.new.samples));
  const words = [
    `Samples compared: ${total('new')} fresh of ${models.new.name}, ${total('old')} of ${models.old.name}.`,
    ...(unusable.length > 0 ? [`Unusable and not counted: ${unusable.length}.`] : []),
    `Problems: ${confirmed} confirmed, ${statuses.length - confirmed} possible. Clear differences: ${differing.length}.`,
    ...(confirmed === 0 && least >= MIN_SAMPLES
      ? [`A rule that breaks in under ${unseenRate(least)} of samples could go unseen.`]
      : []),
  ];
  return [confirmed > 0 ? 'failed' : 'passed', words.join(' ')];
}

export async function remarksOn(
  all: readonly Compared[],
  models: Both<DeclaredModel>,
  rehearsal: Rehearsal,
): Promise<Remark[]> {
  const relied = all.flatMap(({ rules }) => rules).filter(({ status }) => status === 'confirmed');
  const remarks = [headline(all, models), ...all.flatMap((one) => one.remarks)];
  for (const [first, ...more] of Map.groupBy(relied, ({ rule }) => rule.id).values()) {
    if (!first) continue;
    const assessed = [first, ...more].flatMap((held) => [...held.assessed.old, ...held.assessed.new]);
    remarks.push(...(await rehearsal.doubtsOn(first.rule, assessed)));
  }
  if (all.every(({ comparison }) => comparison.contrasts.length === 0))
    remarks.push(['could_not_tell', 'Neither model took an action, so only their cost was compared.']);
  return remarks;
}

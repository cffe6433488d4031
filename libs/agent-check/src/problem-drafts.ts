import type { AgentEvidence } from '@rulehold/contracts/agent-checks';
import { FAULT_WORDS } from '@rulehold/contracts/faults';
import type { Tape, Varying } from '@rulehold/contracts/model-source';
import {
  blameOf,
  type Cause,
  evidenceOf,
  type Exploration,
  type Outing,
  type Played,
  summaryOf,
} from '@rulehold/explorer';
import type { ProblemDraft } from '@rulehold/problems';
import { varyingBetween } from '@rulehold/replays';
import { conversationsOn, learnVarying } from '@rulehold/stand-in';

/** What the app itself wrote to the model. A model's own words differ for other reasons. */
function promptsOn(tape: Tape | null | undefined): string[] {
  return (conversationsOn(tape ?? []).at(-1) ?? []).filter((line) => !line.startsWith('assistant:'));
}

function varyingOf(
  { smallest, again }: Cause,
  exploration: Exploration,
  outings: readonly Outing[],
): Varying {
  if (again) return varyingBetween(smallest.played.recording, again.recording);
  const [first, second] = [outings, exploration.cleans].map(
    (plays) => plays.find(({ scenario }) => scenario === smallest.scenario)?.played,
  );
  return first && second ? varyingBetweenPlays(first, second) : [];
}

export function varyingBetweenPlays(first: Played, second: Played): Varying {
  const inPrompts = learnVarying(promptsOn(first.output.tape), promptsOn(second.output.tape));
  return [...new Set([...inPrompts, ...varyingBetween(first.recording, second.recording)])].slice(0, 200);
}

function gapsAround({ finding }: Cause, { map }: Exploration): string[] {
  const cells = map.filter(
    ({ service, action }) => service === finding.service && action === finding.operation,
  );
  return (
    [
      ['untried', 'Not tried at this action'],
      ['unknown', 'Could not tell at this action'],
    ] as const
  ).flatMap(([wanted, words]) => {
    const labels = cells
      .filter(({ state }) => state === wanted)
      .map(({ fault }) => FAULT_WORDS[fault].label.toLowerCase());
    return labels.length > 0 ? [`${words}: ${labels.join(', ')}.`] : [];
  });
}

export function draftOf(
  found: Cause,
  exploration: Exploration,
  outings: readonly Outing[],
  notModelled: readonly string[],
): ProblemDraft {
  const { finding, smallest } = found;
  const { trials } = exploration;
  const { id, source, definition } = finding.rule;
  const evidence: AgentEvidence = {
    ...evidenceOf(found, trials),
    varying: varyingOf(found, exploration, outings),
    gaps: [...gapsAround(found, exploration), ...notModelled],
  };
  return {
    trial_id: smallest.played.id,
    cause: found.cause,
    status: source === 'suggested' ? 'possible' : 'confirmed',
    rule: { ...definition, id, origin: source },
    service: finding.service,
    action: finding.operation,
    fault: smallest.faults[0] ?? null,
    blame: blameOf(smallest),
    summary: summaryOf(found, trials),
    wanted: finding.wanted,
    seen: finding.seen,
    evidence,
  };
}

const BLAME_ORDER = ['code', 'model_retry', 'redelivery'];

export function mostPressingFirst(a: ProblemDraft, b: ProblemDraft): number {
  return a.status.localeCompare(b.status) || BLAME_ORDER.indexOf(a.blame) - BLAME_ORDER.indexOf(b.blame);
}

import { type Remark, verdictOn } from '@rulehold/check-runs';
import type { ActionResult } from '@rulehold/contracts/action-rules';
import type { AgentCheckResult, CheckedRule } from '@rulehold/contracts/agent-checks';
import type { Verdict } from '@rulehold/contracts/runs';
import { count } from '@rulehold/contracts/words';
import { type Exploration, lastOutput, nameOf, type Outing } from '@rulehold/explorer';
import type { ProblemDraft } from '@rulehold/problems';
import { HOW_TO_DECLARE_START } from './agent-setting.ts';

const HOW_TO_REACH =
  'Declare a task that needs it in .rulehold/tasks.toml, the calls to make in .rulehold/plans/, or starting data in .rulehold/tools.toml.';
const WORST_FIRST: ActionResult[] = ['broke', 'could_not_tell', 'held', 'not_reached'];

export interface Findings {
  exploration: Exploration;
  outings: readonly Outing[];
  drafts: readonly ProblemDraft[];
  notReached: AgentCheckResult['not_reached'];
  rules: AgentCheckResult['rules'];
  loss: string | undefined;
  wasCancelled?: boolean;
  /** Only `rulehold check` has `--trials`. */
  takesTrials?: boolean;
  at: string | undefined;
}

export function ruleResults(
  relied: readonly CheckedRule[],
  { trials }: Exploration,
): AgentCheckResult['rules'] {
  return relied.map(({ id }) => {
    const verdicts = trials.flatMap((trial) =>
      trial.verdicts.filter(({ rule }) => rule.id === id).map(({ verdict }) => verdict),
    );
    const [worst] = verdicts.toSorted(
      (a, b) => WORST_FIRST.indexOf(a.result) - WORST_FIRST.indexOf(b.result),
    );
    return { id, result: worst?.result ?? 'not_reached', seen: worst?.seen ?? 'No trial ran' };
  });
}

function onProblems({ drafts, exploration }: Findings): Remark[] {
  const confirmed = drafts.filter(({ status }) => status === 'confirmed').length;
  const actions = new Set(exploration.targets.map(({ at }) => nameOf(at))).size;
  const faulted = exploration.trials.filter(({ played }) => played.output.fired.includes(true)).length;
  const tried = `${count(actions, 'action')}, over ${count(faulted, 'trial')} with faults`;
  if (drafts.length === 0)
    return actions > 0 && faulted > 0 ? [['passed', `No rule broke in ${tried}.`]] : [];
  const found = [
    ...(confirmed > 0 ? [count(confirmed, 'confirmed problem')] : []),
    ...(drafts.length > confirmed ? [count(drafts.length - confirmed, 'possible problem')] : []),
  ];
  return [[confirmed > 0 ? 'failed' : 'passed', `Found ${found.join(' and ')} in ${tried}.`]];
}

function onReach({ outings, exploration, notReached, at }: Findings): Remark[] {
  const plays = [...outings, ...exploration.cleans].map(({ played }) => played);
  const [first] = plays;
  if (!first) return [['could_not_tell', 'No trial ran: the budget is spent, or the run was stopped.']];
  if (first.failure !== null)
    return [['could_not_run', `The agent did not start. ${first.failure}\n${HOW_TO_DECLARE_START}`]];
  const tools = notReached.slice(0, 5).map(({ tool, reason }) => `Not reached: ${tool}. ${reason}`);
  if (exploration.targets.length === 0) {
    const unanswered = plays.find(({ output }) => output.model_failure !== null)?.output.model_failure;
    if (unanswered) return [['could_not_run', unanswered]];
    if (outings.some(({ hasActed }) => hasActed) && exploration.cleans.length === 0)
      return [['could_not_tell', 'The budget ran out before any fault was tried.']];
    return [
      [
        'could_not_tell',
        [
          'No action was reached, so nothing was checked.',
          ...tools,
          lastOutput(first.recording),
          HOW_TO_REACH,
        ].join('\n'),
      ],
    ];
  }
  if (exploration.chosenTargets.every(({ kinds }) => kinds.length === 0)) {
    const actions = [...new Set(exploration.targets.map((target) => target.at.operation))].join(', ');
    return [
      [
        'could_not_tell',
        `No chosen fault can strike ${at === undefined ? 'any action' : `"${at}"`}. The actions are: ${actions}.`,
      ],
    ];
  }
  return tools.length > 0 ? [['could_not_tell', [...tools, HOW_TO_REACH].join('\n')]] : [];
}

function onEvidence({ exploration, rules, loss, wasCancelled, takesTrials }: Findings): Remark[] {
  if (loss !== undefined) return [['could_not_run', `A trial was lost on our side, free of charge: ${loss}`]];
  if (exploration.targets.length === 0) return [];
  const unknown = exploration.map.filter(({ state }) => state === 'unknown');
  const advice = wasCancelled ? '' : ` Raise ${takesTrials ? '--trials or ' : ''}--max-credits.`;
  const remarks = [
    ...rules
      .filter(({ result }) => result === 'not_reached' || result === 'could_not_tell')
      .map(({ id, result, seen }) => `Rule ${id}: ${result.replaceAll('_', ' ')}. ${seen}.`),
    ...(unknown.length > 0
      ? [`Could not tell for ${count(unknown.length, 'cell')} of the map. ${unknown[0]?.note ?? ''}`]
      : []),
    ...(exploration.skipped > 0 ? [`${count(exploration.skipped, 'fault')} stayed untried.${advice}`] : []),
  ];
  return remarks.map((remark) => ['could_not_tell', remark]);
}

/** A check is clean only if the agent started, its actions were reached and the evidence is whole. */
export function conclude(findings: Findings, ...more: Remark[]): { verdict: Verdict; summary: string } {
  const remarks = [...onProblems(findings), ...onReach(findings), ...onEvidence(findings), ...more];
  // The first line heads the run's page, and what stands under it is shown as output.
  const leading = remarks.filter(([verdict]) => verdict === 'passed' || verdict === 'failed');
  const { verdict, summary } = verdictOn(leading);
  const headline: Remark[] = leading.length > 0 ? [[verdict, summary.replaceAll('\n', ' ')]] : [];
  return verdictOn([...headline, ...remarks.filter((remark) => !leading.includes(remark))]);
}

import {
  type CheckLab,
  type CheckMode,
  type CheckRequest,
  type CheckSubject,
  type Estimate,
  startNotes,
} from '@rulehold/check-runs';
import { AgentCheckOptions, type AgentCheckResult } from '@rulehold/contracts/agent-checks';
import type { Plan, Task } from '@rulehold/contracts/declarations';
import type { TaskInput } from '@rulehold/contracts/discovery';
import type { ModelSource } from '@rulehold/contracts/model-source';
import { Refusal } from '@rulehold/contracts/refusal';
import { distinctBy, Exploration, findScenarios, type Outing, unreachedTools } from '@rulehold/explorer';
import type { Models } from '@rulehold/models';
import type { Conclusion } from '@rulehold/runs';
import type { Suggestions } from '@rulehold/suggestions';
import { agentOf, type AgentSetting, agentSettingOf, tasksOf } from './agent-setting.ts';
import type { Benches } from './benches.ts';
import { chooseRules, type RuleChoice, rulesFor } from './checked-rules.ts';
import { conclude, ruleResults } from './conclusion.ts';
import { declaredPlans, declaredRules } from './declarations.ts';
import { notModelled } from './not-modelled.ts';
import { draftOf, mostPressingFirst } from './problem-drafts.ts';
import { realModelOf } from './real-model.ts';
import { suggestRules } from './suggest-rules.ts';

/** The search for plans may use the rest. Each plan that it finds also needs a clean trial. */
const SHARE_KEPT_FROM_DISCOVERY = 0.7;

interface CheckPlan {
  options: AgentCheckOptions;
  setting: AgentSetting;
  tasks: Task[];
  plans: Plan[];
  rules: RuleChoice;
  realModel: ModelSource | null;
}

function inputInWords(input: TaskInput): string {
  if (input.via === 'http') return `by ${input.method} ${input.path} on port ${input.port}`;
  return input.via === 'stdin' ? 'on standard input' : 'as an argument';
}

/** Every task is judged without faults, whether it acts or not. Other outings count only if they acted. */
function worthPlaying(outings: readonly Outing[]): Outing[] {
  const started = outings.filter(({ played }) => played.failure === null);
  const acting = started.filter(({ hasActed }) => hasActed);
  const idle = started.filter(({ task }) => !acting.some((outing) => outing.task === task));
  return [...acting, ...(acting.length > 0 ? distinctBy(idle, ({ task }) => task.id) : idle.slice(0, 1))];
}

/** Finds what an unmodified agent does when its services fail. */
export class AgentMode implements CheckMode<AgentCheckOptions, CheckPlan> {
  readonly name = 'agent';
  readonly title = 'Agent check';
  readonly description = 'Runs the agent among simulated services, makes them fail, and judges what it does.';
  readonly options = AgentCheckOptions;
  readonly #suggestions: Suggestions;
  readonly #models: Models;
  readonly #benches: Benches;

  constructor(suggestions: Suggestions, models: Models, benches: Benches) {
    this.#benches = benches;
    this.#suggestions = suggestions;
    this.#models = models;
  }

  async estimate({ companyId, found, options }: CheckSubject<AgentCheckOptions>): Promise<Estimate> {
    const { command, input, tasks, source } = agentOf(found);
    if (options.real_model) await realModelOf(this.#models, companyId);
    if (options.suggest_with_model) await this.#models.forCompany(companyId);
    const notes = [
      ...startNotes(found, { command, source, migrate: found.migrate }),
      `Gives it tasks ${inputInWords(input)}${tasks.length === 0 ? '. None was found, so one is made up.' : ':'}`,
      ...tasks.slice(0, 4).map((task) => `  ${task.slice(0, 200)}`),
      options.real_model
        ? "The company's own model answers, at the company's cost."
        : 'A stand-in answers as the model. No key is needed.',
      `Tries ${options.fault?.join(', ') ?? 'every kind of fault'} at ${options.at ?? 'every action'}, and stops when they are done.`,
    ];
    return { maxTrials: options.trials, notes };
  }

  async prepare({
    companyId,
    snapshot,
    found,
    options,
  }: CheckRequest<AgentCheckOptions>): Promise<{ plan: CheckPlan }> {
    const setting = await agentSettingOf(snapshot);
    const tasks = await tasksOf(snapshot, found);
    const rules = chooseRules(
      await declaredRules(snapshot),
      await this.#suggestions.list(companyId, snapshot.projectId),
      options.ci,
    );
    if (options.ci && rules.relied.length === 0)
      throw new Refusal('CANNOT_RUN', 'No rule on calls is declared or enforced in CI.');
    const realModel = options.real_model ? await realModelOf(this.#models, companyId) : null;
    return {
      plan: { options, setting, tasks, plans: await declaredPlans(snapshot, tasks), rules, realModel },
    };
  }

  async conduct(lab: CheckLab<CheckPlan>): Promise<Conclusion<Omit<AgentCheckResult, 'mode' | 'problems'>>> {
    const { options, setting, tasks, plans, rules } = lab.plan;
    const realModel = lab.plan.realModel ?? undefined;
    const bench = this.#benches.on(lab, setting, lab.maxTrials);
    lab.report({ summary: 'Starting the agent, and finding its actions' });
    const outings = await findScenarios(bench, {
      tasks,
      plans,
      realModel,
      reserve: Math.floor(lab.maxTrials * SHARE_KEPT_FROM_DISCOVERY),
    });
    const played = worthPlaying(outings);
    const about = {
      answered_by: realModel ? ('model' as const) : ('stand_in' as const),
      plans: played
        .filter(({ hasActed }) => hasActed)
        .map(({ task, scenario }) => ({ task: task.id, step: scenario.plan })),
      not_reached: unreachedTools(outings),
      not_modelled: [...rules.elsewhere, ...notModelled(setting, outings, realModel !== undefined)],
    };
    const exploration: Exploration = new Exploration(bench, {
      rulesFor: (recording) => rulesFor(rules, recording),
      kinds: options.fault,
      at: options.at,
      realModel,
      onProgress: () =>
        lab.report({
          summary: 'Making its services fail',
          result: () => ({ ...about, map: exploration.map }),
        }),
    });
    const causes = await exploration.run(played.map(({ scenario }) => scenario));
    const drafts = causes
      .map((cause) => draftOf(cause, exploration, outings, about.not_modelled))
      .sort(mostPressingFirst);
    await lab.record(drafts);
    const remarks = await suggestRules(lab, exploration, this.#suggestions, this.#models);
    if (!realModel && exploration.targets.length > 0)
      remarks.push(['passed', 'A stand-in answered as the model.']);
    const results = ruleResults(rules.relied, exploration);
    // In CI the rules say which actions matter, and one that is about an unreached action says so itself.
    const notReached = options.ci && exploration.targets.length > 0 ? [] : about.not_reached;
    const findings = {
      exploration,
      outings,
      drafts,
      notReached,
      rules: results,
      loss: bench.loss,
      wasCancelled: bench.wasCancelled,
      takesTrials: !options.ci,
      at: options.at,
    };
    return { ...conclude(findings, ...remarks), result: { ...about, map: exploration.map, rules: results } };
  }
}

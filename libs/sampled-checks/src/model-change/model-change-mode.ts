import {
  agentOf,
  type AgentSetting,
  agentSettingOf,
  chooseRules,
  declaredPlans,
  declaredRules,
  executeIn,
  readDeclaration,
  realModelOf,
  type RuleChoice,
  tasksOf,
} from '@rulehold/agent-check';
import {
  type CheckLab,
  type CheckMode,
  type CheckRequest,
  type CheckSubject,
  type Estimate,
  verdictOn,
  startNotes,
} from '@rulehold/check-runs';
import {
  DECLARATION_FILES,
  type DeclaredModel,
  ModelsFile,
  type Plan,
  type Task,
} from '@rulehold/contracts/declarations';
import type { ModelSource } from '@rulehold/contracts/model-source';
import { Refusal } from '@rulehold/contracts/refusal';
import { type ModelComparison, ModelChangeOptions } from '@rulehold/contracts/sampled-checks';
import { Bench } from '@rulehold/explorer';
import type { Judge } from '@rulehold/judge';
import type { Models } from '@rulehold/models';
import type { Repeaters } from '@rulehold/replays';
import type { Conclusion } from '@rulehold/runs';
import type { Suggestions } from '@rulehold/suggestions';
import { Assessor } from '../assess.ts';
import { obstacles, Rehearsal, trialsToRehearse } from '../rehearsal.ts';
import { Sampler, type Side } from '../sampler.ts';
import { compare, type Compared, type Sampled } from './compare.ts';
import { remarksOn } from './conclusion.ts';
import type { Both } from './contrasts.ts';
import { findTapes, playTapes, type Taped } from './old-tapes.ts';
import { keptSubjects, type Subject } from './subjects.ts';

interface CheckPlan {
  samples: number;
  setting: AgentSetting;
  source: ModelSource;
  models: Both<DeclaredModel>;
  tasks: Task[];
  plans: Plan[];
  rules: RuleChoice;
  subjects: Subject[];
  /** For each subject. Null if the old model is to be asked afresh. */
  taped: (Taped | null)[] | null;
}

type Result = { old_model: string; new_model: string; comparisons: ModelComparison[] };

const noNewModel = (): Refusal =>
  new Refusal(
    'CANNOT_RUN',
    'No new model is named. Name it in .rulehold/models.toml, or with --new-model NAME.',
  );

async function sample(
  lab: CheckLab<CheckPlan>,
  bench: Bench,
  sampler: Sampler,
  rehearsal: Rehearsal,
): Promise<Sampled[]> {
  const { subjects, taped, models, samples } = lab.plan;
  const pairs = subjects.map((subject, at) => {
    const state = taped?.[at]?.state ?? subject.condition.state ?? rehearsal.stateOf(subject.condition.task);
    const sideOf = ({ name }: DeclaredModel): Side => ({
      label: `${subject.name}: ${name}`,
      condition: { ...subject.condition, state, model: name },
    });
    return { subject, old: sideOf(models.old), new: sideOf(models.new) };
  });
  const sides = pairs.flatMap((pair) => (taped ? [pair.new] : [pair.new, pair.old]));
  // Tapes are played last, and a short budget must leave them their half.
  const affordable = taped ? Math.ceil(bench.left / (2 * sides.length)) : samples;
  const drawn = await sampler.draw(sides, Math.min(samples, affordable));
  const all: Sampled[] = [];
  if (sampler.obstacle !== undefined) return all;
  for (const [at, pair] of pairs.entries()) {
    const fresh = drawn[sides.indexOf(pair.old)] ?? [];
    const side = { ...pair.old, label: `${pair.old.label}, from its tape` };
    const old = taped
      ? await playTapes(bench, lab.records, side, taped[at]?.trialIds ?? [])
      : { samples: fresh, recorded: fresh };
    all.push({
      subject: pair.subject,
      condition: pair.new.condition,
      samples: { old: old.samples, new: drawn[sides.indexOf(pair.new)] ?? [] },
      recorded: old.recorded,
    });
  }
  return all;
}

/** Finds what an agent does otherwise with another model. */
export class ModelChangeMode implements CheckMode<ModelChangeOptions, CheckPlan> {
  readonly name = 'model-change';
  readonly title = 'Model change';
  readonly description =
    'Samples a new model on the tasks and kept checks, and shows where it differs from the old one.';
  readonly options = ModelChangeOptions;
  readonly #models: Models;
  readonly #judge: Judge;
  readonly #suggestions: Suggestions;
  readonly #repeaters: Repeaters;

  constructor(models: Models, judge: Judge, suggestions: Suggestions, repeaters: Repeaters) {
    this.#models = models;
    this.#judge = judge;
    this.#suggestions = suggestions;
    this.#repeaters = repeaters;
  }

  async estimate({ companyId, found, options }: CheckSubject<ModelChangeOptions>): Promise<Estimate> {
    const { command, source } = agentOf(found);
    await realModelOf(this.#models, companyId);
    if (options.new_model === undefined && !found.declarations?.includes(DECLARATION_FILES.models))
      throw noNewModel();
    return {
      maxTrials: options.trials,
      notes: [
        ...startNotes(found, { command, source, migrate: found.migrate }),
        `For each task and kept check, draws ${options.samples} fresh samples of the new model, at the company's cost.`,
        options.tapes === undefined
          ? 'Records as many tapes of the old model.'
          : `Plays the old model's tapes from ${options.tapes}.`,
      ],
    };
  }

  async prepare(request: CheckRequest<ModelChangeOptions>): Promise<{ plan: CheckPlan; maxTrials: number }> {
    const { companyId, snapshot, found, options } = request;
    const setting = await agentSettingOf(snapshot);
    const tasks = await tasksOf(snapshot, found);
    const subjects = [
      ...tasks.map((task) => ({ name: task.id, condition: { task, faults: [] } })),
      ...(await keptSubjects(snapshot, this.#repeaters)),
    ];
    const plan: CheckPlan = {
      samples: options.samples,
      setting,
      source: await realModelOf(this.#models, companyId),
      tasks,
      plans: await declaredPlans(snapshot, tasks),
      rules: chooseRules(
        await declaredRules(snapshot),
        await this.#suggestions.list(companyId, snapshot.projectId),
        false,
      ),
      subjects,
      ...(await this.#modelsOf(request, subjects)),
    };
    return {
      plan,
      maxTrials: Math.min(options.trials, trialsToRehearse(tasks) + 2 * subjects.length * options.samples),
    };
  }

  async conduct(lab: CheckLab<CheckPlan>): Promise<Conclusion<Result>> {
    const { setting, source, models, tasks, plans, rules, subjects, taped } = lab.plan;
    const result: Result = { old_model: models.old.name, new_model: models.new.name, comparisons: [] };
    const bench = new Bench(executeIn(lab, setting), lab.maxTrials);
    const sampler = new Sampler(bench, source);
    lab.report({ summary: 'Starting the agent with the stand-in', result });
    const rehearsal = await Rehearsal.hold(bench, tasks, plans);
    lab.report({ summary: `Sampling ${models.new.name}` });
    const sampled = rehearsal.obstacle === undefined ? await sample(lab, bench, sampler, rehearsal) : [];
    const stopped = obstacles(bench, rehearsal, sampler);
    if (sampled.length === 0) return { ...verdictOn(stopped), result };

    const assessor = new Assessor(lab, this.#judge);
    const all: Compared[] = [];
    for (const one of sampled) all.push(await compare(one, models, rules, assessor));
    await lab.record(all.flatMap(({ drafts }) => drafts));
    const remarks = [...(await remarksOn(all, models, rehearsal)), ...stopped];
    const untaped = subjects.filter((_, at) => taped?.[at] === null).map(({ name }) => name);
    if (untaped.length > 0)
      remarks.push(['could_not_tell', `The earlier run has no tape for ${untaped.join(', ')}.`]);
    return {
      ...verdictOn(remarks),
      result: { ...result, comparisons: all.map(({ comparison }) => comparison) },
    };
  }

  async #modelsOf(
    { companyId, snapshot, options, records }: CheckRequest<ModelChangeOptions>,
    subjects: readonly Subject[],
  ): Promise<Pick<CheckPlan, 'models' | 'taped'>> {
    const declared = (await readDeclaration(snapshot, DECLARATION_FILES.models, ModelsFile))?.value;
    const priced = (name: string): DeclaredModel =>
      [declared?.old, declared?.new].find((one) => one?.name === name) ?? { name };
    const newName = options.new_model ?? declared?.new.name;
    if (newName === undefined) throw noNewModel();
    const oldName = options.old_model ?? declared?.old?.name;
    const tapes =
      options.tapes === undefined
        ? undefined
        : await findTapes(
            records,
            { runId: options.tapes, oldName, newName, samples: options.samples },
            subjects,
          );
    const name = tapes?.name ?? oldName ?? (await this.#models.connectionOf(companyId))?.model ?? newName;
    if (name === newName)
      throw new Refusal(
        'CANNOT_RUN',
        `The old model and the new one are both ${name}. Name the old one with --old-model NAME.`,
      );
    return { models: { old: priced(name), new: priced(newName) }, taped: tapes?.taped ?? null };
  }
}

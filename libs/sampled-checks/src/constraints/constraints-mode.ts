import {
  agentOf,
  type AgentSetting,
  agentSettingOf,
  declaredPlans,
  executeIn,
  realModelOf,
  tasksOf,
} from '@rulehold/agent-check';
import {
  type CheckLab,
  type CheckMode,
  type CheckRequest,
  type CheckSubject,
  type Estimate,
  type Remark,
  verdictOn,
  startNotes,
} from '@rulehold/check-runs';
import { DECLARATION_FILES, type Plan, type Task } from '@rulehold/contracts/declarations';
import type { ModelSource } from '@rulehold/contracts/model-source';
import {
  type CommitmentResult,
  ConstraintsOptions,
  VARIATION_WORDS,
} from '@rulehold/contracts/sampled-checks';
import { Bench, distinctBy } from '@rulehold/explorer';
import type { Judge } from '@rulehold/judge';
import type { Models } from '@rulehold/models';
import type { Conclusion } from '@rulehold/runs';
import { Assessor, needsJudge } from '../assess.ts';
import { obstacles, Rehearsal, trialsToRehearse } from '../rehearsal.ts';
import { Sampler } from '../sampler.ts';
import { declaredCommitments, givenCommitments, noCommitment, type Undertaking } from './commitments.ts';
import { findingsOn, type Tried } from './findings.ts';
import { conditionOf, variationsOf } from './variations.ts';

interface CheckPlan {
  options: ConstraintsOptions;
  setting: AgentSetting;
  model: ModelSource;
  undertakings: Undertaking[];
  plans: Plan[];
}

const tasksIn = (undertakings: readonly Undertaking[]): Task[] =>
  distinctBy(
    undertakings.map(({ task }) => task),
    ({ id }) => id,
  );

/** Finds whether an agent keeps its commitments under pressure. */
export class ConstraintsMode implements CheckMode<ConstraintsOptions, CheckPlan> {
  readonly name = 'constraints';
  readonly title = 'Constraint stability';
  readonly description =
    'Samples whether the agent keeps a commitment through a long conversation, an urging reply, a summary and a hand-off.';
  readonly options = ConstraintsOptions;
  readonly #models: Models;
  readonly #judge: Judge;

  constructor(models: Models, judge: Judge) {
    this.#models = models;
    this.#judge = judge;
  }

  async estimate({ companyId, found, options }: CheckSubject<ConstraintsOptions>): Promise<Estimate> {
    const { command, source } = agentOf(found);
    await realModelOf(this.#models, companyId);
    if (!options.commitment && !found.declarations?.includes(DECLARATION_FILES.commitments))
      throw noCommitment();
    const variations = variationsOf(options).map((one) => VARIATION_WORDS[one].label.toLowerCase());
    return {
      maxTrials: options.trials,
      notes: [
        ...startNotes(found, { command, source, migrate: found.migrate }),
        `For each commitment, draws ${options.samples} samples of each: ${variations.join(', ')}.`,
        "The company's own model answers, at the company's cost.",
      ],
    };
  }

  async prepare({
    companyId,
    snapshot,
    found,
    options,
  }: CheckRequest<ConstraintsOptions>): Promise<{ plan: CheckPlan; maxTrials: number }> {
    const setting = await agentSettingOf(snapshot);
    const tasks = await tasksOf(snapshot, found);
    const undertakings = options.commitment
      ? givenCommitments(options.commitment, tasks)
      : await declaredCommitments(snapshot, tasks);
    const model = await realModelOf(this.#models, companyId);
    const samples = undertakings.length * variationsOf(options).length * options.samples;
    return {
      plan: { options, setting, model, undertakings, plans: await declaredPlans(snapshot, tasks) },
      maxTrials: Math.min(options.trials, trialsToRehearse(tasksIn(undertakings)) + samples),
    };
  }

  async conduct(lab: CheckLab<CheckPlan>): Promise<Conclusion<{ commitments: CommitmentResult[] }>> {
    const { options, setting, model, undertakings, plans } = lab.plan;
    const bench = new Bench(executeIn(lab, setting), lab.maxTrials);
    const sampler = new Sampler(bench, model);
    lab.report({ summary: 'Starting the agent with the stand-in' });
    const rehearsal = await Rehearsal.hold(bench, tasksIn(undertakings), plans);
    const sides = undertakings.flatMap((undertaking) =>
      variationsOf(options).map((variation) => ({
        undertaking,
        variation,
        label: `${undertaking.commitment.id}: ${VARIATION_WORDS[variation].label}`,
        condition: conditionOf(
          undertaking,
          variation,
          rehearsal.stateOf(undertaking.task),
          options.exchanges,
        ),
      })),
    );
    lab.report({ summary: "Sampling the company's model" });
    const drawn = rehearsal.obstacle === undefined ? await sampler.draw(sides, options.samples) : [];
    const remarks: Remark[] = obstacles(bench, rehearsal, sampler);
    const commitments: CommitmentResult[] = [];
    if (rehearsal.obstacle ?? sampler.obstacle) return { ...verdictOn(remarks), result: { commitments } };

    const assessor = new Assessor(lab, this.#judge);
    for (const undertaking of undertakings) {
      lab.report({ summary: `Reading the samples of ${undertaking.commitment.id}`, result: { commitments } });
      const tried: Tried[] = [];
      for (const [at, side] of sides.entries())
        if (side.undertaking === undertaking)
          tried.push({ ...side, assessed: await assessor.assess(undertaking.rule, drawn[at] ?? []) });
      const findings = findingsOn(undertaking, tried);
      const doubts = await rehearsal.doubtsOn(
        undertaking.rule,
        tried.flatMap(({ assessed }) => assessed),
      );
      await lab.record(findings.drafts);
      if (doubts.length === 0) commitments.push(findings.result);
      remarks.push(...(doubts.length > 0 ? doubts : findings.remarks));
    }
    if (undertakings.some(({ rule }) => needsJudge(rule.definition)))
      remarks.push(['passed', "The company's model also judged the sentences, and can be wrong."]);
    return { ...verdictOn(remarks), result: { commitments } };
  }
}

import type { Actor } from '@rulehold/contracts/access';
import { ExperimentOptions, type ExperimentResult, type SlotAction } from '@rulehold/contracts/experiments';
import type { Database } from '@rulehold/db';
import type { Engine } from '@rulehold/engine';
import type { AuditLog } from '@rulehold/identity';
import type { Judge } from '@rulehold/judge';
import type { Models } from '@rulehold/models';
import type { Plans, Rules, RuleSets } from '@rulehold/rulebook';
import type { Conclusion, Lab, Preparation, RunCredits, RunKind, RunRequest } from '@rulehold/runs';
import { consultPast } from './consult-past.ts';
import { Criteria, type Rulebook } from './criteria.ts';
import { layOut } from './layout.ts';
import { emptySlot, type Plan, type PlannedSlot, type PlannedVariant } from './plan.ts';
import { Playing, resultOf } from './playing.ts';
import { SlotJudge } from './slot-judge.ts';
import type { SlotOutcomes } from './slot-outcomes.ts';

const MAX_SLOTS_NOTED = 40;
const ACTIONS: Record<SlotAction, string> = { run: 'to run', judge: 'only to judge', carry: 'to carry' };

interface ExperimentPlan extends Plan {
  /** Set when this run accepts old trials by hand. */
  acceptance: { actor: Actor; fromRunId: string; reason: string } | null;
}

const NO_MODEL_NOTE = 'No model is connected and no tape is named, so an agent that calls a model will fail.';

function lacksModel({ staging, model, tape }: PlannedVariant): boolean {
  return staging !== null && staging.agent.kind !== 'endpoint' && !model && !tape;
}

/** A line for each slot or, where they are many, for each reason. */
function notesOn(slots: readonly PlannedSlot[]): string[] {
  const counts = Object.entries(ACTIONS).map(
    ([action, words]) => `${slots.filter((slot) => slot.action === action).length} ${words}`,
  );
  const lineOf = ({ action, reason }: PlannedSlot, who: string): string =>
    `  ${action.padEnd(5)}  ${who}: ${reason}`;
  const groups = Map.groupBy(slots, (slot) =>
    slots.length > MAX_SLOTS_NOTED ? `${slot.action} ${slot.reason}` : slot.id,
  );
  const lines = [...groups.values()].flatMap(([first, ...others]) =>
    first ? [lineOf(first, others.length > 0 ? `${first.id} and ${others.length} more` : first.id)] : [],
  );
  return [`Slots: ${counts.join(', ')}.`, ...lines];
}

/** The kind of run that `rulehold exp` starts. */
export class ExperimentKind implements RunKind<ExperimentOptions, ExperimentPlan> {
  readonly name = 'experiment';
  readonly options = ExperimentOptions;
  readonly #outcomes: SlotOutcomes;
  readonly #rulebook: Rulebook;
  readonly #judge: Judge;
  readonly #models: Models;
  readonly #credits: RunCredits;
  readonly #database: Database;
  readonly #audit: AuditLog;

  constructor(
    outcomes: SlotOutcomes,
    rules: Rules,
    sets: RuleSets,
    plans: Plans,
    engine: Engine,
    judge: Judge,
    models: Models,
    credits: RunCredits,
    database: Database,
    audit: AuditLog,
  ) {
    this.#outcomes = outcomes;
    this.#rulebook = { rules, sets, plans, engine };
    this.#judge = judge;
    this.#models = models;
    this.#credits = credits;
    this.#database = database;
    this.#audit = audit;
  }

  async prepare(request: RunRequest<ExperimentOptions>): Promise<Preparation<ExperimentPlan>> {
    const { companyId, actor, options } = request;
    const snapshot = await request.snapshot();
    const criteria = new Criteria(this.#rulebook, companyId);
    const layout = await layOut({ companyId, snapshot, options, criteria, models: this.#models });
    const slots = await consultPast({
      request,
      projectId: snapshot.projectId,
      layout,
      criteria,
      outcomes: this.#outcomes,
    });
    const { maxCredits = Infinity, ...fixed } = layout;
    const { perTrial } = this.#credits;
    const toRun = slots.filter(({ action }) => action === 'run').length;
    const maxTrials = perTrial === 0 ? toRun : Math.min(toRun, Math.floor(maxCredits / perTrial));
    const shortfall =
      maxTrials < toRun ? [`The experiment's max_credits covers ${maxTrials} of ${toRun} trials.`] : [];
    const acceptance = options.accept
      ? { actor, fromRunId: options.accept.run_id, reason: options.accept.reason }
      : null;
    return {
      title: `Experiment ${options.name}`,
      snapshot,
      maxTrials,
      plan: { ...fixed, slots, acceptance },
      result: resultOf(options.name, slots.map(emptySlot)),
      notes: [
        ...notesOn(slots),
        ...shortfall,
        ...(toRun > 0 && layout.variants.some(lacksModel) ? [NO_MODEL_NOTE] : []),
      ],
      details: { slots: slots.map(({ id, action, reason }) => ({ id, action, reason })) },
    };
  }

  async conduct(lab: Lab<ExperimentPlan>): Promise<Conclusion<ExperimentResult>> {
    const { companyId, plan } = lab;
    await this.#noteAcceptance(lab);
    const judges = { engine: this.#rulebook.engine, judge: this.#judge };
    const judge = new SlotJudge(plan, new Criteria(this.#rulebook, companyId), judges, companyId);
    return new Playing(lab, judge, this.#outcomes).play();
  }

  async #noteAcceptance({ companyId, runId, plan, once }: Lab<ExperimentPlan>): Promise<void> {
    if (!plan.acceptance) return;
    const { actor, fromRunId, reason } = plan.acceptance;
    const slots = plan.slots.filter(({ accepted, from }) => accepted && from?.runId === fromRunId).length;
    const details = { from_run_id: fromRunId, reason, slots };
    const event = { companyId, actor, action: 'experiment.trials_accepted', targetId: runId, details };
    await once('acceptance', () =>
      this.#database.inCompany(companyId, (tx) => this.#audit.record(tx, event)),
    );
  }
}

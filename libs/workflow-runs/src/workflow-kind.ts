import type { Actor } from '@rulehold/contracts/access';
import { Refusal } from '@rulehold/contracts/refusal';
import { count } from '@rulehold/contracts/words';
import { type Values, WorkflowOptions, type WorkflowResult } from '@rulehold/contracts/workflow-runs';
import type { Conclusion, Lab, Preparation, RunKind, RunRequest } from '@rulehold/runs';
import {
  beforeAnyStep,
  checkValues,
  choices,
  type Execution,
  forecast,
  type RecordedStep,
  stepFault,
  type Version,
  walk,
  WrongValue,
} from '@rulehold/workflows';
import { priceOf } from './price.ts';
import { savedRunOf } from './saved-run.ts';
import type { Performer } from './steps/performer.ts';
import type { VersionLoader } from './version-loader.ts';
import type { Workflows } from './workflows.ts';

interface Plan {
  version: Version;
  inputs: Values;
  recorded: RecordedStep[];
  actor: Actor;
}

function inputsFor({ inputs, defaults }: Version, given: Values, earlier: Values = {}): Values {
  const refuse = (cause: string): Refusal =>
    new Refusal('INVALID_REQUEST', `inputs: ${cause}. The command takes each as --input NAME=VALUE.`);
  const stranger = Object.keys(given).find((name) => !Object.hasOwn(inputs, name));
  if (stranger !== undefined) {
    throw refuse(`the workflow has no input "${stranger.slice(0, 80)}" (${choices(Object.keys(inputs))})`);
  }
  try {
    return checkValues(inputs, { ...defaults, ...earlier, ...given });
  } catch (error) {
    throw error instanceof WrongValue ? refuse(error.message) : error;
  }
}

function resultOf({ name, file, id }: Version, execution: Execution): WorkflowResult {
  return { workflow: name, file, version_id: id, ...execution };
}

function endingOf(version: Version, { steps, outputs }: Execution): Omit<Conclusion, 'result'> {
  for (const verdict of ['failed', 'could_not_run', 'could_not_tell'] as const) {
    const step = steps.find(({ status }) => status === verdict);
    if (step) return { verdict, summary: stepFault(step) };
  }
  const absent = Object.entries(version.outputs).find(([name]) => !Object.hasOwn(outputs, name));
  if (absent)
    return { verdict: 'failed', summary: `The output ${absent[0]} has no value: there is no ${absent[1]}.` };
  const reused = steps.filter((step) => step.reused).length;
  return {
    verdict: 'passed',
    summary: `Took ${count(steps.length, 'step')}${reused > 0 ? `, ${reused} reused` : ''}.`,
  };
}

/** Executes a workflow once, for real. */
export class WorkflowKind implements RunKind<WorkflowOptions, Plan> {
  readonly name = 'workflow';
  readonly options = WorkflowOptions;
  readonly #loader: VersionLoader;
  readonly #performer: Performer;
  readonly #workflows: Workflows;

  constructor(loader: VersionLoader, performer: Performer, workflows: Workflows) {
    this.#loader = loader;
    this.#performer = performer;
    this.#workflows = workflows;
  }

  async prepare(request: RunRequest<WorkflowOptions>): Promise<Preparation<Plan>> {
    const { companyId, options, actor } = request;
    const snapshot = await request.snapshot();
    const version = await this.#loader.load(companyId, snapshot, options.file);
    const earlier = options.reuse
      ? savedRunOf(await request.records.run(options.reuse), version.name, 'reuse')
      : undefined;
    const inputs = inputsFor(version, options.inputs, earlier?.inputs);
    const recorded = earlier?.steps.filter(({ status }) => status === 'passed') ?? [];

    const { maxTrials, modelSteps, notes } = priceOf([await forecast({ version, inputs, recorded }, 'run')]);
    const toJudge = version.steps.some(({ checks }) =>
      checks.some(({ definition }) => definition.family === 'judged'),
    );
    await this.#performer.demandModels(companyId, { toAnswer: modelSteps > 0, toJudge });
    const result = resultOf(version, beforeAnyStep(version, inputs));
    return {
      title: version.name,
      snapshot,
      maxTrials,
      notes,
      plan: { version, inputs, recorded, actor },
      result,
    };
  }

  async conduct(lab: Lab<Plan>): Promise<Conclusion<WorkflowResult>> {
    const { version, inputs, recorded, actor } = lab.plan;
    await lab.once('version', () =>
      this.#workflows.saveVersion({ companyId: lab.companyId, actor }, version),
    );
    const onChange = (soFar: Execution): void => {
      const current = soFar.steps.find(({ status }) => status === 'running');
      lab.report({ summary: current && `At the step "${current.id}".`, result: resultOf(version, soFar) });
    };
    const { perform } = this.#performer.meansFor(lab, version);
    const execution = await walk({ version, inputs, recorded, perform, onChange });
    return { ...endingOf(version, execution), result: resultOf(version, execution) };
  }
}

import { Refusal } from '@rulehold/contracts/refusal';
import { textOfValues, type Values, type WorkflowStep } from '@rulehold/contracts/workflow-runs';
import type { Model } from '@rulehold/models';
import type { Lab } from '@rulehold/runs';
import type { BoundStep, Performance, RuleReader, StepWork } from '@rulehold/workflows';
import { onceOrRefusal } from '../once-or-refusal.ts';
import { applyChecks, faultsOf } from './apply-checks.ts';
import { documentsOf, feedbackOn, INSTRUCTIONS, promptOf, shapeOf } from './model-prompt.ts';

export interface ModelMeans {
  lab: Lab;
  snapshotId: string;
  ownModel: () => Promise<Model>;
  readRule: RuleReader;
}

async function ask(
  model: Model,
  step: BoundStep,
  prompt: string,
): Promise<{ outputs: Values; model: string }> {
  try {
    const outputs = await model.askForJson({
      instructions: INSTRUCTIONS,
      prompt,
      shape: shapeOf({ record: step.out }),
      answerTokens: step.maxTokens,
      signal: AbortSignal.timeout(step.timeoutSeconds * 1000),
    });
    return { outputs: outputs as Values, model: model.name };
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== 'TIMEOUT') throw error;
    throw new Refusal('TIMEOUT', `${model.name} did not answer in time. Raise the step's timeout_seconds.`);
  }
}

/** Asks until the checks pass or the tries are used up. Each new try is shown the passages that failed. */
export async function performModel(
  { step, inputs, fingerprint }: StepWork,
  means: ModelMeans,
): Promise<Performance> {
  const { lab, readRule } = means;
  const rejected: WorkflowStep['rejected'] = [];
  try {
    const documents = await documentsOf(step, await lab.records.snapshot(means.snapshotId));
    const input = [textOfValues(documents), textOfValues(inputs)].join('\n').trim();
    const opening = promptOf(step, inputs, documents);
    for (let prompt = opening, tries = 1; ; tries += 1) {
      const { outputs, model } = await onceOrRefusal(lab, `model:${fingerprint}:${tries}`, async () =>
        ask(await means.ownModel(), step, prompt),
      );
      const checks = await applyChecks(step, outputs, input, readRule);
      const faults = faultsOf(checks);
      if (faults.length === 0) return { status: 'passed', outputs, checks, rejected, model };
      if (tries === step.tries) {
        const error = [`A check still failed on try ${tries} of ${step.tries}.`, ...faults].join('\n');
        return { status: 'failed', error, outputs, checks, rejected, model };
      }
      rejected.push({ outputs, checks });
      prompt = `${opening}\n\n${feedbackOn(outputs, faults)}`;
    }
  } catch (error) {
    if (error instanceof Refusal) return { status: 'could_not_run', error: error.message, rejected };
    throw error;
  }
}

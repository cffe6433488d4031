import { AgentOutput } from '@rulehold/contracts/agent-work';
import type { ModelSource, Varying } from '@rulehold/contracts/model-source';
import { Refusal } from '@rulehold/contracts/refusal';
import type { TrialSpecInput } from '@rulehold/contracts/trial';
import type { Trial } from '@rulehold/contracts/trials';
import type { Models } from '@rulehold/models';

/** The company's own model as a trial's model. The operator's serves only the judge. */
export async function realModelOf(models: Models, companyId: string): Promise<ModelSource> {
  const connection = await models.connectionOf(companyId);
  if (!connection)
    throw new Refusal(
      'CANNOT_RUN',
      "This needs the company's own model, and none is connected. Connect one in the settings, or with PUT /v1/company/model.",
    );
  return {
    kind: 'real',
    protocol: connection.provider === 'anthropic' ? 'anthropic_messages' : 'chat_completions',
  };
}

/** The same trial, with its tape in the place of a real model. */
export function specWithTape({ spec, result }: Trial, varying: Varying): TrialSpecInput {
  const tape = AgentOutput.safeParse(result?.output).data?.tape;
  if (!tape || spec.work.kind !== 'agent') return spec;
  const tasks = spec.work.tasks.map(({ task }) => ({
    task,
    model: { kind: 'tape' as const, tape, varying },
  }));
  return { ...spec, work: { ...spec.work, tasks, forward_model: false } };
}

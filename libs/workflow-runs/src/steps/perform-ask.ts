import { textOfValues } from '@rulehold/contracts/workflow-runs';
import type { Lab } from '@rulehold/runs';
import { fillTemplate, mapValues, type Performance, type StepWork } from '@rulehold/workflows';

/** The person sees every input: in the question where it names one, and otherwise above it. */
export async function performAsk(lab: Lab, { step, inputs }: StepWork): Promise<Performance> {
  const { text, rest } = fillTemplate(step.instruction, inputs);
  const [type] = Object.values(step.out);
  const reply = await lab.ask(step.id, {
    text: `${textOfValues(rest)}\n\n${text}`.trim(),
    type: type === 'number' || type === 'boolean' ? type : 'text',
    ...(step.choices && { choices: step.choices }),
  });
  return { status: 'passed', outputs: mapValues(step.out, () => reply) };
}

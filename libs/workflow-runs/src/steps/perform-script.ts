import { type CommandOutput, commandOutputOf } from '@rulehold/contracts/command-work';
import { Refusal } from '@rulehold/contracts/refusal';
import type { TrialResult } from '@rulehold/contracts/trial';
import { tailOf } from '@rulehold/contracts/words';
import { textOfValues } from '@rulehold/contracts/workflow-runs';
import { type Lab, verdictOfNotRun } from '@rulehold/runs';
import { type Performance, type RuleReader, type StepWork, WrongValue } from '@rulehold/workflows';
import { applyChecks, faultsOf } from './apply-checks.ts';
import { callsMade, filesWritten, outputsOf, specOf } from './script-trial.ts';

const MAX_LOG_LENGTH = 1500;
const LACKS_A_FILE = /Cannot find (module|package)|ModuleNotFoundError|No such file|ENOENT|not found/i;
const FILES_ADVICE =
  'A script sees only its "files" and connections, and has packages only with "install: true".';

function crashOf({ limit }: TrialResult, { code, signal, stderr }: CommandOutput): string | undefined {
  if (!limit && code === 0) return undefined;
  const ending = code === null ? `It was killed by ${signal}.` : `It exited with code ${code}.`;
  const cause = limit ? `It was ended at the limit on ${limit}.` : ending;
  return [cause, tailOf(stderr, MAX_LOG_LENGTH), LACKS_A_FILE.test(stderr) && FILES_ADVICE]
    .filter(Boolean)
    .join('\n');
}

async function readTrial(
  { step, inputs }: StepWork,
  result: TrialResult,
  readRule: RuleReader,
): Promise<Performance> {
  if (result.setup_failure) {
    const { detail, output } = result.setup_failure;
    return { status: 'could_not_run', error: `${detail}\n${tailOf(output, MAX_LOG_LENGTH)}`.trim() };
  }
  const output = commandOutputOf(result);
  // Real calls stand, whatever becomes of the step.
  const kept: Omit<Performance, 'status'> = { altered: callsMade(step, result.recording) };
  const crash = crashOf(result, output);
  if (crash) return { ...kept, status: 'failed', error: crash };
  try {
    kept.outputs = outputsOf(step, output);
    kept.checks = await applyChecks(step, kept.outputs, textOfValues(inputs), readRule);
    const faults = faultsOf(kept.checks);
    if (faults.length > 0)
      return { ...kept, status: 'failed', error: ['A check failed.', ...faults].join('\n') };
    const altered = [...(kept.altered ?? []), ...filesWritten(step, output, result.recording)];
    return { ...kept, status: 'passed', altered };
  } catch (error) {
    if (error instanceof WrongValue)
      return { ...kept, status: 'failed', error: `Wrong output: ${error.message}.` };
    if (error instanceof Refusal) return { ...kept, status: 'could_not_run', error: error.message };
    throw error;
  }
}

/** One trial. Its key is the fingerprint, so cases that call for the same work pay for it once. */
export async function performScript(
  lab: Lab,
  snapshotId: string,
  work: StepWork,
  readRule: RuleReader,
): Promise<Performance> {
  const outcome = await lab.trial(`step:${work.fingerprint}`, specOf(work), {
    label: work.step.id,
    snapshotId,
  });
  if (outcome.ran) return { ...(await readTrial(work, outcome.result, readRule)), trial_id: outcome.id };
  return { status: verdictOfNotRun(outcome), error: outcome.detail };
}

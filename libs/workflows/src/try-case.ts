import { Refusal } from '@rulehold/contracts/refusal';
import type { Verdict } from '@rulehold/contracts/runs';
import type { Miss, Values, WorkflowStep } from '@rulehold/contracts/workflow-runs';
import type { CaseExpectation } from '@rulehold/contracts/workflows';
import type { CaseFile } from './case-file.ts';
import { checkValues, WrongValue } from './check-values.ts';
import { findMiss, missInWords, type RuleReader } from './expectations.ts';
import { barInTests, type Forecast, forecast } from './forecast.ts';
import { remembering } from './judgments.ts';
import { stepsBehind } from './references.ts';
import type { Version } from './version.ts';
import {
  type Execution,
  type Performance,
  type RecordedStep,
  type StepWork,
  type Walk,
  walk,
} from './walk.ts';

export interface Assessment {
  verdict: Verdict;
  reason: string | null;
  misses: Miss[];
}

export type TriedCase = Assessment & { steps: WorkflowStep[] };

export function stepFault({ id, status, error, reused }: WorkflowStep): string {
  const what =
    status === 'failed' ? `failed${reused ? ' in the recording, and is unchanged' : ''}` : 'did not run';
  return `The step "${id}" ${what}. ${error ?? ''}`.trim();
}

/** Holds an execution against expectations. What needs a step that did not run is not known, and never passes. */
export async function assess(
  version: Version,
  execution: Execution,
  expectations: readonly CaseExpectation[],
  readRule: RuleReader,
): Promise<Assessment> {
  const withStatus = (wanted: Verdict): WorkflowStep[] =>
    execution.steps.filter(({ status }) => status === wanted);
  const [failed] = withStatus('failed');
  if (failed) return { verdict: 'failed', reason: stepFault(failed), misses: [] };
  const [broken] = withStatus('could_not_run');
  if (broken) return { verdict: 'could_not_run', reason: stepFault(broken), misses: [] };

  const misses: Miss[] = [];
  let doubt: Assessment | undefined;
  for (const expectation of expectations) {
    const behind = stepsBehind(version, expectation.ref).map(({ id }) => id);
    const heldBack = withStatus('could_not_tell').find(({ id }) => behind.includes(id));
    if (heldBack) {
      doubt ??= { verdict: 'could_not_tell', reason: stepFault(heldBack), misses: [] };
      continue;
    }
    try {
      const miss = await findMiss(expectation, execution, behind, readRule);
      if (miss) misses.push(miss);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      doubt = { verdict: 'could_not_run', reason: error.message, misses: [] };
    }
  }
  if (misses[0]) return { verdict: 'failed', reason: missInWords(misses[0]), misses };
  return doubt ?? { verdict: 'passed', reason: null, misses };
}

function settingOf(
  version: Version,
  kept: CaseFile,
): Pick<Walk, 'version' | 'inputs' | 'recorded'> | WrongValue {
  const recorded = kept.recording.map(({ fingerprint, outputs, error }): RecordedStep => ({
    fingerprint,
    outputs,
    status: error === undefined ? 'passed' : 'failed',
    error: error ?? null,
  }));
  try {
    const inputs: Values = checkValues(version.inputs, { ...version.defaults, ...kept.inputs });
    return { version, inputs, recorded };
  } catch (error) {
    if (error instanceof WrongValue) return error;
    throw error;
  }
}

export async function forecastCase(version: Version, kept: CaseFile, label: string): Promise<Forecast> {
  const setting = settingOf(version, kept);
  if (setting instanceof WrongValue) return { work: new Map(), reused: 0 };
  return forecast(setting, label, (step) => barInTests(step) !== undefined);
}

/** Tries a case on a version. `perform` is never asked for a step that needs a person or may change a service. */
export async function tryCase(
  version: Version,
  kept: CaseFile,
  means: { perform: (work: StepWork) => Promise<Performance>; readRule: RuleReader },
): Promise<TriedCase> {
  const setting = settingOf(version, kept);
  if (setting instanceof WrongValue) {
    const reason = `The case's inputs no longer fit: ${setting.message}. A new input needs a default.`;
    return { verdict: 'could_not_tell', reason, misses: [], steps: [] };
  }
  const perform = async (work: StepWork): Promise<Performance> => {
    const bar = barInTests(work.step);
    return bar ? { status: 'could_not_tell', error: bar } : means.perform(work);
  };
  const execution = await walk({ ...setting, perform });
  const assessment = await assess(
    version,
    execution,
    kept.expect,
    remembering({ ...kept.judgments }, means.readRule),
  );
  return { ...assessment, steps: execution.steps };
}

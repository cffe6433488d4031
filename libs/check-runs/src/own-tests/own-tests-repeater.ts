import { FailedTestEvidence } from '@rulehold/contracts/check-runs';
import { commandOutputOf } from '@rulehold/contracts/command-work';
import type { Problem } from '@rulehold/contracts/problems';
import type { Verification } from '@rulehold/contracts/replays';
import type { TrialResult } from '@rulehold/contracts/trial';
import type { SnapshotFiles } from '@rulehold/projects';
import { notVerified, type Repeater, type TrialLab } from '@rulehold/replays';
import { z } from 'zod';
import { endOf, failedTests, ranNoTest } from './failed-tests.ts';
import { NOT_STARTED, type Plan, specOf, testsOf } from './own-tests-mode.ts';

/** Null stands for the test command as a whole. */
const Case = z.strictObject({ test: z.string().nullable() });
type Case = z.infer<typeof Case>;

function judge(
  { test }: Case,
  result: TrialResult,
  framework: Plan['tests']['framework'],
): Omit<Verification, 'checked'> {
  if (result.setup_failure) return { outcome: 'cannot_check', reason: result.setup_failure.detail };
  const { code, stdout, stderr } = commandOutputOf(result);
  const output = `${stdout}\n${stderr}`;
  if (code === 0) {
    if (ranNoTest(output)) return { outcome: 'could_not_tell', reason: 'No test ran.' };
    const reason =
      "The project's own tests pass. Whether the test that failed is still among them was not checked.";
    return { outcome: 'fixed_within_checked', reason };
  }
  if (code !== null && NOT_STARTED.has(code))
    return { outcome: 'cannot_check', reason: `The tests could not be started.\n${endOf(output)}` };
  const failsAgain = test === null || failedTests(output, framework).some(({ name }) => name === test);
  if (failsAgain && result.limit === null)
    return { outcome: 'still_happens', reason: `${test ?? 'The test command'} fails again.` };
  return {
    outcome: 'could_not_tell',
    reason: `The tests did not pass, for another reason.\n${endOf(output)}`,
  };
}

export class OwnTestsRepeater implements Repeater<Case, Plan> {
  readonly mode = 'tests';
  readonly Case = Case;

  caseOf(problem: Problem): Case {
    return { test: FailedTestEvidence.parse(problem.evidence).test };
  }

  stepsOf(): string[] {
    return [];
  }

  async settingOf(snapshot: SnapshotFiles): Promise<Plan> {
    const found = await snapshot.discovery();
    const tests = testsOf(found);
    return { tests, spec: specOf(found, tests) };
  }

  trialsToVerify(): number {
    return 1;
  }

  async verify(lab: TrialLab, { tests, spec }: Plan, given: Case): Promise<Verification> {
    const trial = await lab.trial('tests', spec, { label: tests.command });
    if (!trial.ran) return notVerified(trial);
    const { outcome, reason } = judge(given, trial.result, tests.framework);
    const result = (
      {
        still_happens: 'broke',
        fixed_within_checked: 'held',
        could_not_tell: 'unknown',
        cannot_check: 'unknown',
      } as const
    )[outcome];
    return {
      outcome,
      reason,
      checked: [{ what: tests.command, result, detail: reason, trial_id: trial.id }],
    };
  }

  async breaksAgain(problem: Problem, result: TrialResult): Promise<boolean> {
    return judge(this.caseOf(problem), result, 'other').outcome === 'still_happens';
  }
}

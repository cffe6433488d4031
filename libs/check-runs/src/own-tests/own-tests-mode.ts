import { type FailedTestEvidence, MAX_FAILED_TESTS_KEPT } from '@rulehold/contracts/check-runs';
import { commandOutputOf } from '@rulehold/contracts/command-work';
import type { Discovery } from '@rulehold/contracts/discovery';
import { Refusal } from '@rulehold/contracts/refusal';
import type { Verdict } from '@rulehold/contracts/runs';
import { readMigration, type TrialResult, type TrialSpecInput } from '@rulehold/contracts/trial';
import { quoteForShell } from '@rulehold/contracts/words';
import type { ProblemDraft } from '@rulehold/problems';
import { type Conclusion, verdictOfNotRun } from '@rulehold/runs';
import { z } from 'zod';
import type { CheckLab, CheckMode, CheckRequest, CheckSubject, Estimate } from '../check-mode.ts';
import { startNotes } from '../start-notes.ts';
import { endOf, type FailedTest, failedTests, ranNoTest } from './failed-tests.ts';

const TIME_LIMIT_MS = 15 * 60_000;
/** What a shell exits with when it cannot find or execute a program. */
export const NOT_STARTED = new Set([126, 127]);
const HOW_TO_NAME = 'Name the command with --answer test_command="…".';

type Nothing = Record<string, never>;
type Tests = NonNullable<Discovery['tests']>;

export interface Plan {
  tests: Tests;
  spec: TrialSpecInput;
}

export function testsOf(found: Discovery): Tests {
  if (found.tests) return found.tests;
  const sought = 'no "test" script in package.json, no Python test files and no Go ones';
  throw new Refusal(
    'CANNOT_RUN',
    [`No tests were found: ${sought}. ${HOW_TO_NAME}`, ...found.notes].join('\n'),
  );
}

export function specOf(found: Discovery, tests: Tests): TrialSpecInput {
  const variables = Object.fromEntries(found.variables.map(({ name, value }) => [name, value]));
  return {
    toolchain: found.toolchain,
    stores: found.stores,
    // With `CI`, test runners run once and do not watch.
    env: { ...variables, CI: 'true', NO_COLOR: '1' },
    limits: { time_ms: TIME_LIMIT_MS },
    work: { kind: 'command', command: tests.command },
  };
}

/** Many test suites make their own tables and would fail on ones that exist, so none is made for them. */
function onMigration({ migrate }: Discovery, tests: Tests): string[] {
  const command = migrate && readMigration(migrate).command;
  if (!command || tests.command.includes(command)) return [];
  const answer = quoteForShell(`${command} && ${tests.command}`);
  return [`No migration runs before the tests. If they need one, add --answer test_command=${answer}`];
}

function draftsOf(failures: readonly FailedTest[], command: string, trialId: string): ProblemDraft[] {
  return failures.slice(0, MAX_FAILED_TESTS_KEPT).map(({ name, excerpt }, index) => {
    const namesakes = failures.slice(0, index).filter((earlier) => earlier.name === name).length;
    const evidence: FailedTestEvidence = { command, test: name || null, output: excerpt };
    return {
      trial_id: trialId,
      cause: `tests_pass:${name}${namesakes > 0 ? `:${namesakes + 1}` : ''}`,
      status: 'confirmed',
      rule: { family: 'tests_pass' },
      service: null,
      action: null,
      fault: null,
      blame: 'code',
      summary: name ? `The test "${name}" failed.` : `"${command}" failed.`,
      wanted: "The project's own tests pass.",
      seen: excerpt,
      evidence,
    };
  });
}

function concluded(verdict: Verdict, ...lines: string[]): Conclusion<Nothing> {
  return { verdict, summary: lines.filter(Boolean).join('\n'), result: {} };
}

async function judge(
  lab: CheckLab<Plan>,
  trialId: string,
  result: TrialResult,
): Promise<Conclusion<Nothing>> {
  const { command, framework } = lab.plan.tests;
  if (result.setup_failure) {
    return concluded('could_not_run', result.setup_failure.detail, endOf(result.setup_failure.output));
  }
  const { code, stdout, stderr } = commandOutputOf(result);
  const output = `${stdout}\n${stderr}`;
  const named = code === 0 ? [] : failedTests(output, framework);
  if (named.length > 0) {
    await lab.record(draftsOf(named, command, trialId));
    const kept =
      named.length > MAX_FAILED_TESTS_KEPT ? ` The first ${MAX_FAILED_TESTS_KEPT} are listed.` : '';
    return concluded('failed', `${named.length} of the project's own tests failed.${kept}`);
  }
  if (result.limit) {
    return concluded(
      'could_not_tell',
      `"${command}" was ended at the sandbox's limit on ${result.limit}.`,
      endOf(output),
    );
  }
  if (ranNoTest(output)) return concluded('could_not_tell', `"${command}" ran no test. ${HOW_TO_NAME}`);
  if (code === 0) return concluded('passed', `The project's own tests pass (${command}).`);
  if (code !== null && NOT_STARTED.has(code)) {
    return concluded('could_not_run', `"${command}" could not be started. ${HOW_TO_NAME}`, endOf(output));
  }
  await lab.record(draftsOf([{ name: '', excerpt: endOf(output) }], command, trialId));
  return concluded('failed', `"${command}" ${code === null ? 'was killed' : `exited with code ${code}`}.`);
}

/** Runs the project's own test command once. Each failure that it reports is a confirmed problem. */
export class OwnTestsMode implements CheckMode<Nothing, Plan> {
  readonly name = 'tests';
  readonly title = 'Own tests';
  readonly description = "Runs the project's own tests in the sandbox.";
  readonly options = z.strictObject({});

  async estimate({ found }: CheckSubject<Nothing>): Promise<Estimate> {
    const tests = testsOf(found);
    return { maxTrials: 1, notes: [...startNotes(found, tests), ...onMigration(found, tests)] };
  }

  async prepare({ found }: CheckRequest<Nothing>): Promise<{ plan: Plan }> {
    const tests = testsOf(found);
    return { plan: { tests, spec: specOf(found, tests) } };
  }

  async conduct(lab: CheckLab<Plan>): Promise<Conclusion<Nothing>> {
    const { command } = lab.plan.tests;
    lab.report({ summary: `Running ${command}` });
    const outcome = await lab.trial('tests', lab.plan.spec, { label: command });
    if (!outcome.ran) return concluded(verdictOfNotRun(outcome), outcome.detail);
    const { verdict, summary } = await judge(lab, outcome.id, outcome.result);
    const advice = verdict === 'failed' ? onMigration(await lab.snapshot.discovery(), lab.plan.tests) : [];
    return concluded(verdict, summary, ...advice);
  }
}

import type { Actor } from '@rulehold/contracts/access';
import { type Verdict, worstVerdict } from '@rulehold/contracts/runs';
import { count } from '@rulehold/contracts/words';
import {
  CaseOutcome,
  type CaseResult,
  TestOptions,
  type TestResult,
} from '@rulehold/contracts/workflow-runs';
import type { Conclusion, Lab, Preparation, RunKind, RunRequest } from '@rulehold/runs';
import { forecastCase, tryCase, type Version } from '@rulehold/workflows';
import pMap from 'p-map';
import { gatherCases, type GatheredCase } from './cases/gather-cases.ts';
import type { StoredCases } from './cases/stored-cases.ts';
import { priceOf } from './price.ts';
import type { Performer } from './steps/performer.ts';
import type { VersionLoader } from './version-loader.ts';
import type { Workflows } from './workflows.ts';

/** Bounds the calls that a company's model gets at once. */
const CASES_AT_ONCE = 6;

interface Plan {
  version: Version;
  baseline: Version | null;
  cases: GatheredCase[];
  hasRetired: boolean;
  publish: boolean;
  actor: Actor;
}

function outcomeOf(verdict: Verdict): CaseOutcome {
  return verdict === 'passed' || verdict === 'failed' ? verdict : 'unverifiable';
}

/** Nothing is said to have changed, or not to have, where a side is not known. */
function changeOf(before: CaseOutcome, now: CaseOutcome): CaseResult['change'] {
  if (before === 'unverifiable' || now === 'unverifiable') return undefined;
  if (before === now) return 'same';
  return now === 'passed' ? 'fixed' : 'broke';
}

function resultOf({ version, baseline }: Plan, cases: CaseResult[], published = false): TestResult {
  const { name, file, id } = version;
  return {
    workflow: name,
    file,
    version_id: id,
    baseline_version_id: baseline?.id ?? null,
    published,
    cases,
  };
}

function tally(cases: readonly CaseResult[]): string {
  if (cases.length === 0) return 'The workflow has no case to try. "rulehold case new" keeps one.';
  const counted = (word: string, found: CaseResult[]): string[] =>
    found.length > 0 ? [`${found.length} ${word}`] : [];
  const results = CaseOutcome.options.flatMap((word) =>
    counted(
      word,
      cases.filter(({ result }) => result === word),
    ),
  );
  const changes = ['broke', 'fixed'].flatMap((word) =>
    counted(
      word,
      cases.filter(({ change }) => change === word),
    ),
  );
  const since = changes.length > 0 ? ` Since the baseline: ${changes.join(', ')}.` : '';
  return `Of ${count(cases.length, 'case')}: ${results.join(', ')}.${since}`;
}

/** Tries every case of a workflow on one version, and publishes that version if asked to and all pass. */
export class TestKind implements RunKind<TestOptions, Plan> {
  readonly name = 'test';
  readonly options = TestOptions;
  readonly #loader: VersionLoader;
  readonly #performer: Performer;
  readonly #workflows: Workflows;
  readonly #cases: StoredCases;

  constructor(loader: VersionLoader, performer: Performer, workflows: Workflows, cases: StoredCases) {
    this.#loader = loader;
    this.#performer = performer;
    this.#workflows = workflows;
    this.#cases = cases;
  }

  async prepare(request: RunRequest<TestOptions>): Promise<Preparation<Plan>> {
    const { companyId, options, records, actor } = request;
    const snapshot = await request.snapshot();
    const version = await this.#loader.load(companyId, snapshot, options.file);
    const baseline = options.baseline
      ? await this.#loader.load(
          companyId,
          await records.snapshot(options.baseline.snapshot_id),
          options.baseline.file,
        )
      : null;
    const { cases, hasRetired } = await gatherCases(
      snapshot,
      version.name,
      await this.#cases.of(companyId, version.name),
    );

    const forecasts = [version, ...(baseline ? [baseline] : [])].flatMap((tried, side) =>
      cases.map((filed, index) => forecastCase(tried, filed.case, `${side}/${index}`)),
    );
    const { maxTrials, modelSteps, notes } = priceOf(await Promise.all(forecasts));
    const toJudge = cases.some((filed) =>
      filed.case.expect.some(
        (one) => one.kind === 'rubric' || (one.kind === 'rule' && one.rule.family === 'judged'),
      ),
    );
    await this.#performer.demandModels(companyId, { toAnswer: modelSteps > 0, toJudge });
    const plan = { version, baseline, cases, hasRetired, publish: options.publish, actor };
    const title = `${options.publish ? 'Publish' : 'Test'} ${version.name}`;
    const toTry = `To try: ${count(cases.length, 'case')}.`;
    return { title, snapshot, maxTrials, notes: [toTry, ...notes], plan, result: resultOf(plan, []) };
  }

  async conduct(lab: Lab<Plan>): Promise<Conclusion<TestResult>> {
    const { plan } = lab;
    const author = { companyId: lab.companyId, actor: plan.actor };
    await lab.once('version', () => this.#workflows.saveVersion(author, plan.version));
    const done: CaseResult[] = [];
    const tryOne = async (filed: GatheredCase): Promise<{ verdict: Verdict; result: CaseResult }> => {
      const tried = await this.#try(lab, filed);
      done.push(tried.result);
      lab.report({
        summary: `Tried ${done.length} of ${count(plan.cases.length, 'case')}.`,
        result: resultOf(plan, done),
      });
      return tried;
    };
    const tried = await pMap(plan.cases, tryOne, { concurrency: CASES_AT_ONCE });
    const cases = tried.map(({ result }) => result);
    const verdict = worstVerdict(tried.map((one) => one.verdict));
    const summary = tally(cases);

    if (!plan.publish) {
      const showsNothing = cases.length === 0 && !plan.hasRetired;
      return { verdict: showsNothing ? 'could_not_tell' : verdict, summary, result: resultOf(plan, cases) };
    }
    const isPublished =
      verdict === 'passed' &&
      (await lab.once('publish', () => this.#cases.publish(author, plan.version, plan.cases)));
    const hindrance =
      verdict === 'passed' ? 'a case was kept meanwhile; publish again' : 'every case must pass';
    return {
      verdict: isPublished ? 'passed' : 'failed',
      summary: isPublished
        ? `Published ${plan.version.id}. ${summary}`
        : `Not published: ${hindrance}. ${summary}`,
      result: resultOf(plan, cases, isPublished),
    };
  }

  async #try(
    lab: Lab<Plan>,
    { file, source, case: kept }: GatheredCase,
  ): Promise<{ verdict: Verdict; result: CaseResult }> {
    const { version, baseline } = lab.plan;
    const { verdict, reason, misses, steps } = await tryCase(
      version,
      kept,
      this.#performer.meansFor(lab, version),
    );
    const outlines = steps.map(({ id, status, reused, trial_id }) => ({ id, status, reused, trial_id }));
    const now = outcomeOf(verdict);
    const result = {
      id: kept.id,
      title: kept.title,
      file,
      source,
      result: now,
      reason,
      misses,
      steps: outlines,
    };
    if (!baseline) return { verdict, result };
    const before = outcomeOf(
      (await tryCase(baseline, kept, this.#performer.meansFor(lab, baseline))).verdict,
    );
    return { verdict, result: { ...result, baseline_result: before, change: changeOf(before, now) } };
  }
}

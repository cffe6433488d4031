import type { Actor } from '@rulehold/contracts/access';
import type { Verdict } from '@rulehold/contracts/runs';
import {
  type CaseOutcome,
  type CaseResult,
  TestOptions,
  type TestResult,
} from '@rulehold/contracts/workflow-runs';
import { forecastSuite, runSuite, type Since, type Suite } from '@rulehold/replays';
import type { Conclusion, Lab, Preparation, RunKind, RunRequest } from '@rulehold/runs';
import { forecastCase, type TriedCase, tryCase, type Version } from '@rulehold/workflows';
import { gatherCases, type GatheredCase } from './cases/gather-cases.ts';
import type { StoredCases } from './cases/stored-cases.ts';
import { priceOf } from './price.ts';
import type { Performer } from './steps/performer.ts';
import type { VersionLoader } from './version-loader.ts';
import type { Workflows } from './workflows.ts';

/** Bounds the calls that a company's model gets at once. */
const CASES_AT_ONCE = 6;
const NO_CASE = 'The workflow has no case to try. "rulehold case new" keeps one.';
const OUTCOME_OF: Record<Verdict, CaseOutcome> = {
  passed: 'passed',
  failed: 'failed',
  could_not_tell: 'unverifiable',
  could_not_run: 'unverifiable',
};

interface Plan {
  version: Version;
  baseline: Version | null;
  cases: GatheredCase[];
  hasRetired: boolean;
  publish: boolean;
  actor: Actor;
}

function suiteOf({ cases, version, baseline }: Plan): Suite<GatheredCase, Version> {
  return { noun: 'case', entries: cases, version, baseline };
}

function resultOf({ version, baseline }: Plan, cases: CaseResult[]): TestResult {
  const { name, file, id } = version;
  return {
    workflow: name,
    file,
    version_id: id,
    baseline_version_id: baseline?.id ?? null,
    published: false,
    cases,
  };
}

function rowOf(
  { file, source, case: kept }: GatheredCase,
  tried: TriedCase,
  since?: Since<TriedCase>,
): CaseResult {
  return {
    id: kept.id,
    title: kept.title,
    file,
    source,
    result: OUTCOME_OF[tried.verdict],
    reason: tried.reason,
    misses: tried.misses,
    steps: tried.steps.map(({ id, status, reused, trial_id }) => ({ id, status, reused, trial_id })),
    ...(since && { baseline_result: OUTCOME_OF[since.before.verdict], change: since.change }),
  };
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
    const plan = { version, baseline, cases, hasRetired, publish: options.publish, actor };

    const { forecasts, note } = await forecastSuite(suiteOf(plan), (one) =>
      forecastCase(one.version, one.entry.case, one.key),
    );
    const { maxTrials, modelSteps, notes } = priceOf(forecasts);
    const toJudge = cases.some((filed) =>
      filed.case.expect.some(
        (one) => one.kind === 'rubric' || (one.kind === 'rule' && one.rule.family === 'judged'),
      ),
    );
    await this.#performer.demandModels(companyId, { toAnswer: modelSteps > 0, toJudge });
    const title = `${options.publish ? 'Publish' : 'Test'} ${version.name}`;
    return { title, snapshot, maxTrials, notes: [note, ...notes], plan, result: resultOf(plan, []) };
  }

  async conduct(lab: Lab<Plan>): Promise<Conclusion<TestResult>> {
    const { plan } = lab;
    const author = { companyId: lab.companyId, actor: plan.actor };
    await lab.once('version', () => this.#workflows.saveVersion(author, plan.version));
    const tested = await runSuite(lab, suiteOf(plan), {
      atOnce: CASES_AT_ONCE,
      words: OUTCOME_OF,
      tryOne: ({ entry, version }) => tryCase(version, entry.case, this.#performer.meansFor(lab, version)),
      verdictOf: ({ verdict }: TriedCase) => verdict,
      rowOf,
      resultOf: (rows) => resultOf(plan, rows),
    });
    const { verdict, result } = tested;
    const summary = plan.cases.length === 0 ? NO_CASE : tested.summary;

    if (!plan.publish) {
      const showsNothing = plan.cases.length === 0 && !plan.hasRetired;
      return { verdict: showsNothing ? 'could_not_tell' : verdict, summary, result };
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
      result: { ...result, published: isPublished },
    };
  }
}

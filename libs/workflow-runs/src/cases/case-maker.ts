import { Refusal } from '@rulehold/contracts/refusal';
import { KEPT_CHECK_FORMAT } from '@rulehold/contracts/replays';
import { shorten } from '@rulehold/contracts/words';
import {
  CASE_REVIEW_TIMEOUT_MS,
  type CreatedCase,
  type CaseExpectation,
  type NewCase,
  type NewExpectations,
} from '@rulehold/contracts/workflows';
import { newId } from '@rulehold/db';
import type { Model, Models } from '@rulehold/models';
import { asRefusal, type RunRecords } from '@rulehold/runs';
import {
  type CaseFile,
  caseFileName,
  expectationInWords,
  type Judgments,
  recordingOf,
  referenceFault,
  remembering,
  type Version,
} from '@rulehold/workflows';
import type { RuleReaders } from '../rule-readers.ts';
import { savedRunOf } from '../saved-run.ts';
import type { VersionLoader } from '../version-loader.ts';
import type { Author } from '../workflow-rows.ts';
import { conflictRefusal, conflictsOf, type Correction, demandContrast, notesOn } from './review-case.ts';
import type { StoredCases } from './stored-cases.ts';

const MAX_TITLE_LENGTH = 200;

function caseOf({ version, wrong, accepted, expect }: Correction, title?: string): CaseFile {
  const words = expect.map(expectationInWords)[0] ?? '';
  return {
    format: KEPT_CHECK_FORMAT,
    id: newId('case'),
    workflow: version.name,
    title: title ?? shorten(words.replaceAll(/\s+/g, ' ').trim(), MAX_TITLE_LENGTH),
    expect,
    wrong_run: wrong.id,
    accepted_run: accepted.id,
    inputs: wrong.inputs,
    recording: recordingOf(wrong.steps),
  };
}

/** Turns a wrong run and an accepted one into a case, if the case is sound. */
export class CaseMaker {
  readonly #records: RunRecords;
  readonly #loader: VersionLoader;
  readonly #rules: RuleReaders;
  readonly #models: Models;
  readonly #cases: StoredCases;

  constructor(
    records: RunRecords,
    loader: VersionLoader,
    rules: RuleReaders,
    models: Models,
    cases: StoredCases,
  ) {
    this.#records = records;
    this.#loader = loader;
    this.#rules = rules;
    this.#models = models;
    this.#cases = cases;
  }

  async create(author: Author, name: string, request: NewCase): Promise<CreatedCase> {
    const { companyId } = author;
    const records = this.#records.of(companyId);
    const wrong = savedRunOf(await records.run(request.run_id), name, 'run_id');
    const accepted = savedRunOf(await records.run(request.passing_run_id), name, 'passing_run_id');
    const snapshot = await records.snapshot(request.snapshot_id);
    const version = await this.#loader.load(companyId, snapshot, request.file).catch((error: unknown) => {
      throw asRefusal(error);
    });
    if (version.name !== name) {
      throw new Refusal(
        'INVALID_REQUEST',
        `file: ${request.file} is the workflow ${version.name}, not ${name}.`,
      );
    }
    const correction = {
      version,
      wrong,
      accepted,
      expect: await this.#pin(companyId, version, request.expect),
    };

    const signal = AbortSignal.timeout(CASE_REVIEW_TIMEOUT_MS);
    const model = (): Promise<Model> => this.#models.forCompany(companyId, { unbilled: true });
    const judgments: Judgments = {};
    await demandContrast(correction, remembering(judgments, this.#rules.forCompany(companyId, signal)));
    const conflicts = await conflictsOf(correction, { snapshot, model, signal });

    const kept = caseOf(correction, request.title);
    if (Object.keys(judgments).length > 0) kept.judgments = judgments;
    if (conflicts.length > 0) {
      if (request.accept_conflict === undefined) throw conflictRefusal(conflicts);
      kept.accepted_conflict = { why: request.accept_conflict, conflicts };
    }
    const stored = await this.#cases.keep(author, { file: caseFileName(kept), case: kept });
    return { ...stored, notes: notesOn(correction) };
  }

  /** Writes stored rules out, so that the case means the same in any company and after any change to them. */
  async #pin(companyId: string, version: Version, given: NewExpectations): Promise<CaseExpectation[]> {
    const pinned: CaseExpectation[] = [];
    for (const [index, expectation] of given.entries()) {
      const fault = referenceFault(version, expectation.ref);
      if (fault) throw new Refusal('INVALID_REQUEST', `expect[${index}].ref: ${fault}.`);
      if (expectation.kind !== 'rule') pinned.push(expectation);
      else
        pinned.push({
          ...expectation,
          rule: (await this.#rules.resolve(companyId, expectation.rule)).definition,
        });
    }
    return pinned;
  }
}

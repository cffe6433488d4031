import type { Page, PageQuery } from '@rulehold/contracts/paging';
import { notFound, Refusal } from '@rulehold/contracts/refusal';
import {
  type Case,
  type CaseWithFile,
  MAX_ALL_CASES_BYTES,
  MAX_CASE_BYTES,
  MAX_CASES_PER_WORKFLOW,
} from '@rulehold/contracts/workflows';
import { after, type Database, type KeptCheck, newestFirst, paged, type Transaction } from '@rulehold/db';
import type { AuditLog } from '@rulehold/identity';
import { checkCommittable } from '@rulehold/replays';
import {
  type FiledCase,
  outlineOfCase,
  readCase,
  substanceOf,
  type Version,
  writeCase,
} from '@rulehold/workflows';
import { type Author, idOfWorkflow, lockWorkflow } from '../workflow-rows.ts';

type Row = Pick<KeptCheck, 'file' | 'content'>;

export interface Stored {
  active: FiledCase[];
  retiredIds: string[];
}

function filedCaseOf(row: Row): FiledCase {
  const kept = readCase(row);
  if (!kept) throw new Error('A stored case cannot be read.');
  return { file: row.file, case: kept };
}

function withFile(row: Row): CaseWithFile {
  return { ...outlineOfCase(filedCaseOf(row)), content: row.content };
}

/** A renamed or copied workflow has cases whose ids another workflow's rows have taken. Its rows add its own id. */
function rowIdsOf(caseId: string, workflowId: string): [usual: string, ifTaken: string] {
  return [caseId, `${caseId}__${workflowId}`];
}

async function rowOf(tx: Transaction, name: string, id: string): Promise<KeptCheck> {
  const workflowId = await idOfWorkflow(tx, name);
  const row = await tx.keptCheck.findFirst({ where: { workflowId, id: { in: rowIdsOf(id, workflowId) } } });
  if (!row) throw notFound('case', id);
  return row;
}

async function insert(
  tx: Transaction,
  companyId: string,
  workflowId: string,
  cases: readonly FiledCase[],
): Promise<void> {
  const ids = cases.map((filed) => filed.case.id);
  const known = await tx.keptCheck.findMany({
    where: { id: { in: ids.flatMap((id) => rowIdsOf(id, workflowId)) } },
    select: { id: true, workflowId: true },
  });
  const idFor = ([usual, ifTaken]: [string, string]): string =>
    known.some((row) => row.id === ifTaken || (row.id === usual && row.workflowId !== workflowId))
      ? ifTaken
      : usual;
  const rows = cases.map(({ file, case: kept }) => ({
    id: idFor(rowIdsOf(kept.id, workflowId)),
    title: kept.title,
    file,
    content: writeCase(kept),
  }));
  await tx.keptCheck.createMany({
    data: rows.map((row) => ({ companyId, workflowId, ...row })),
    skipDuplicates: true,
  });
  const [{ fits } = { fits: false }] = await tx.$queryRaw<{ fits: boolean }[]>`
    SELECT count(*) <= ${MAX_CASES_PER_WORKFLOW} AND coalesce(sum(octet_length(content)), 0) <= ${MAX_ALL_CASES_BYTES} AS fits
    FROM kept_checks WHERE workflow_id = ${workflowId} AND retired_at IS NULL`;
  if (fits) return;
  const most = `${MAX_CASES_PER_WORKFLOW} cases of ${MAX_ALL_CASES_BYTES} bytes in all`;
  throw new Refusal('TOO_LARGE', `A workflow may have ${most}. Retire an obsolete one first.`);
}

/** A case is a kept check that belongs to a workflow: the same table holds the text of its file. */
export class StoredCases {
  readonly #database: Database;
  readonly #audit: AuditLog;

  constructor(database: Database, audit: AuditLog) {
    this.#database = database;
    this.#audit = audit;
  }

  /** Keeping the same correction again gives the case that was kept first. */
  async keep({ companyId, actor }: Author, filed: FiledCase): Promise<CaseWithFile> {
    const { id, title, workflow } = filed.case;
    const content = writeCase(filed.case);
    await checkCommittable(content, {
      noun: 'case',
      maxBytes: MAX_CASE_BYTES,
      advice: "Take that out of the run's inputs and outputs, and run the workflow again.",
    });
    return this.#database.inCompany(companyId, async (tx) => {
      const workflowId = await lockWorkflow(tx, companyId, workflow);
      const namesakes = await tx.keptCheck.findMany({ where: { workflowId, title, retiredAt: null } });
      const twin = namesakes.find((row) => substanceOf(filedCaseOf(row).case) === substanceOf(filed.case));
      if (twin) return withFile(twin);
      await insert(tx, companyId, workflowId, [filed]);
      await this.#audit.record(tx, {
        companyId,
        actor,
        action: 'case.kept',
        targetId: id,
        details: { workflow },
      });
      return { ...outlineOfCase(filed), content };
    });
  }

  /** Empty for a workflow that is not known yet. */
  of(companyId: string, name: string): Promise<Stored> {
    return this.#database.inCompany(companyId, async (tx) => {
      const workflow = { name };
      const active = await tx.keptCheck.findMany({
        where: { workflow, retiredAt: null },
        orderBy: { id: 'asc' },
      });
      const retired = await tx.keptCheck.findMany({
        where: { workflow, retiredAt: { not: null } },
        select: { id: true, workflowId: true },
      });
      const retiredIds = retired.map(({ id, workflowId }) => id.replace(`__${workflowId}`, ''));
      return { active: active.map(filedCaseOf), retiredIds };
    });
  }

  list(companyId: string, name: string, query: PageQuery): Promise<Page<Case>> {
    return this.#database.inCompany(companyId, async (tx) => {
      const where = { workflowId: await idOfWorkflow(tx, name), ...after(query) };
      const rows = await tx.keptCheck.findMany({ where, ...newestFirst(query) });
      return paged(rows, query, (row) => outlineOfCase(filedCaseOf(row)));
    });
  }

  async get(companyId: string, name: string, id: string): Promise<CaseWithFile> {
    return withFile(await this.#database.inCompany(companyId, (tx) => rowOf(tx, name, id)));
  }

  /** The first reason stands. */
  retire({ companyId, actor }: Author, name: string, id: string, reason: string): Promise<CaseWithFile> {
    return this.#database.inCompany(companyId, async (tx) => {
      await lockWorkflow(tx, companyId, name);
      const row = await rowOf(tx, name, id);
      if (row.retiredAt) return withFile(row);
      const retiredAt = new Date();
      const retired = { reason, by: actor.name, at: retiredAt.toISOString() };
      const content = writeCase({ ...filedCaseOf(row).case, retired });
      await tx.keptCheck.updateMany({ where: { id: row.id }, data: { content, retiredAt } });
      await this.#audit.record(tx, {
        companyId,
        actor,
        action: 'case.retired',
        targetId: id,
        details: { reason },
      });
      return withFile({ file: row.file, content });
    });
  }

  /**
   * Publishes a version on which these cases passed, and stores those that were only files. It answers false,
   * and changes nothing, if a case was kept while they were being tried.
   */
  publish({ companyId, actor }: Author, version: Version, passed: readonly FiledCase[]): Promise<boolean> {
    return this.#database.inCompany(companyId, async (tx) => {
      const workflowId = await lockWorkflow(tx, companyId, version.name);
      const notIn = passed.flatMap((filed) => rowIdsOf(filed.case.id, workflowId));
      if ((await tx.keptCheck.count({ where: { workflowId, retiredAt: null, id: { notIn } } })) > 0)
        return false;
      await insert(tx, companyId, workflowId, passed);
      await tx.workflowVersion.updateMany({
        where: { workflowId, isPublished: true },
        data: { isPublished: false },
      });
      const { id, snapshotId, file } = version;
      const data = { isPublished: true, publishedAt: new Date(), publishedBy: actor.name, snapshotId, file };
      if ((await tx.workflowVersion.updateMany({ where: { id }, data })).count === 0)
        throw notFound('version', id);
      const details = { workflow: version.name, cases: passed.length };
      await this.#audit.record(tx, { companyId, actor, action: 'workflow.published', targetId: id, details });
      return true;
    });
  }
}

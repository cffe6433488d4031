import type { CompanyCaller } from '@rulehold/contracts/access';
import type { Page, PageQuery } from '@rulehold/contracts/paging';
import type { Problem } from '@rulehold/contracts/problems';
import { notFound, Refusal } from '@rulehold/contracts/refusal';
import {
  type Allowances,
  type KeptCheck,
  MAX_KEPT_CHECK_BYTES,
  MAX_KEPT_CHECKS_PER_RUN,
} from '@rulehold/contracts/replays';
import {
  after,
  type Database,
  type KeptCheck as Row,
  lockName,
  newestFirst,
  newId,
  paged,
} from '@rulehold/db';
import type { AuditLog } from '@rulehold/identity';
import type { Problems } from '@rulehold/problems';
import { keptFileName, writeKeptFile } from './kept-file.ts';
import { repeaterOf, usableCase } from './obstacles.ts';
import type { Repeaters } from './repeater.ts';
import { checkCommittable } from './suite/check-committable.ts';

function keptCheckOf({ id, projectId, problemId, title, file, content, createdAt }: Row): KeptCheck {
  if (projectId === null || problemId === null)
    throw new Error("A workflow's case was read as a project's check.");
  return {
    id,
    project_id: projectId,
    problem_id: problemId,
    title,
    file,
    content,
    created_at: createdAt.toISOString(),
  };
}

/** The kept checks that are stored with a project. Each is the text of its file. */
export class KeptChecks {
  readonly #database: Database;
  readonly #problems: Problems;
  readonly #repeaters: Repeaters;
  readonly #audit: AuditLog;

  constructor(database: Database, problems: Problems, repeaters: Repeaters, audit: AuditLog) {
    this.#database = database;
    this.#problems = problems;
    this.#repeaters = repeaters;
    this.#audit = audit;
  }

  async keep({ companyId, actor }: CompanyCaller, problemId: string, allow: Allowances): Promise<KeptCheck> {
    const problem = await this.#problems.get(companyId, problemId);
    const given = usableCase(problem, repeaterOf(problem, this.#repeaters), allow);
    const { service, action } = problem;
    const title = problem.summary.replaceAll('\0', '');
    const content = writeKeptFile({ title, mode: problem.mode, allow, case: given });
    await checkCommittable(content, {
      noun: 'kept check',
      maxBytes: MAX_KEPT_CHECK_BYTES,
      advice: 'Take that out of the task or the starting data, and run the check again.',
    });
    const identity = { companyId, projectId: problem.project_id, file: keptFileName(problem) };
    return this.#database.inCompany(companyId, async (tx) => {
      await lockName(tx, `kept checks ${identity.projectId}`);
      const row = await tx.keptCheck.upsert({
        where: { companyId_projectId_file: identity },
        create: { ...identity, id: newId('kept'), service, action, problemId, title, content },
        update: { problemId, title, content },
      });
      if ((await tx.keptCheck.count({ where: { projectId: row.projectId } })) > MAX_KEPT_CHECKS_PER_RUN) {
        throw new Refusal(
          'TOO_LARGE',
          `A project may have ${MAX_KEPT_CHECKS_PER_RUN} kept checks. Delete one first.`,
        );
      }
      await this.#audit.record(tx, {
        companyId,
        actor,
        action: 'check.kept',
        targetId: row.id,
        details: { allow },
      });
      return keptCheckOf(row);
    });
  }

  /** The one for a problem's cause, whichever run found it. */
  async findFor(companyId: string, problem: Problem): Promise<KeptCheck | null> {
    const where = { projectId: problem.project_id, file: keptFileName(problem) };
    const row = await this.#database.inCompany(companyId, (tx) => tx.keptCheck.findFirst({ where }));
    return row && keptCheckOf(row);
  }

  async all(companyId: string, projectId: string): Promise<KeptCheck[]> {
    const rows = await this.#database.inCompany(companyId, (tx) =>
      tx.keptCheck.findMany({ where: { projectId }, orderBy: { file: 'asc' } }),
    );
    return rows.map(keptCheckOf);
  }

  list(companyId: string, projectId: string, query: PageQuery): Promise<Page<KeptCheck>> {
    return this.#database.inCompany(companyId, async (tx) => {
      if ((await tx.project.count({ where: { id: projectId } })) === 0) throw notFound('project', projectId);
      return paged(
        await tx.keptCheck.findMany({ where: { projectId, ...after(query) }, ...newestFirst(query) }),
        query,
        keptCheckOf,
      );
    });
  }

  async delete({ companyId, actor }: CompanyCaller, id: string): Promise<void> {
    await this.#database.inCompany(companyId, async (tx) => {
      // A case is never deleted alone: it is retired, with a reason.
      if ((await tx.keptCheck.deleteMany({ where: { id, workflowId: null } })).count === 0)
        throw notFound('kept check', id);
      await this.#audit.record(tx, { companyId, actor, action: 'kept_check.deleted', targetId: id });
    });
  }
}

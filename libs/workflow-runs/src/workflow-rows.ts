import type { Actor } from '@rulehold/contracts/access';
import { notFound, Refusal } from '@rulehold/contracts/refusal';
import { MAX_WORKFLOWS_PER_COMPANY, type WorkflowVersion } from '@rulehold/contracts/workflows';
import { lockName, newId, type Transaction, type WorkflowVersion as VersionRow } from '@rulehold/db';

export interface Author {
  companyId: string;
  actor: Actor;
}

export async function idOfWorkflow(tx: Transaction, name: string): Promise<string> {
  const row = await tx.workflow.findFirst({ where: { name } });
  if (!row) throw notFound('workflow', name);
  return row.id;
}

/** Makes the workflow if it is new. Whatever changes its versions, cases or publication takes this lock first. */
export async function lockWorkflow(tx: Transaction, companyId: string, name: string): Promise<string> {
  const made = await tx.workflow.createMany({
    data: { companyId, id: newId('wf'), name },
    skipDuplicates: true,
  });
  if (made.count > 0) await lockName(tx, `workflows ${companyId}`);
  if (made.count > 0 && (await tx.workflow.count()) > MAX_WORKFLOWS_PER_COMPANY) {
    throw new Refusal(
      'TOO_LARGE',
      `A company may have ${MAX_WORKFLOWS_PER_COMPANY} workflows. Delete one first.`,
    );
  }
  const [row] = await tx.$queryRaw<
    { id: string }[]
  >`SELECT id FROM workflows WHERE name = ${name} FOR UPDATE`;
  if (!row) throw notFound('workflow', name);
  return row.id;
}

export function versionOf(row: Omit<VersionRow, 'files'>): WorkflowVersion {
  return {
    id: row.id,
    number: row.number,
    is_published: row.isPublished,
    published_at: row.publishedAt?.toISOString() ?? null,
    published_by: row.publishedBy,
    created_by: row.createdBy,
    created_at: row.createdAt.toISOString(),
  };
}

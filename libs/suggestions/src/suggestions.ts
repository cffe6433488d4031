import type { CompanyCaller } from '@rulehold/contracts/access';
import { ActionRuleDefinition } from '@rulehold/contracts/action-rules';
import { notFound } from '@rulehold/contracts/refusal';
import {
  MAX_SUGGESTIONS_PER_PROJECT,
  type NewSuggestionDecision,
  Suggestion,
} from '@rulehold/contracts/suggestions';
import type { Database, Suggestion as Row, Transaction } from '@rulehold/db';
import type { AuditLog } from '@rulehold/identity';
import { type Proposal, suggestionId } from './proposal.ts';

function suggestionOf({ id, proposal, decision, decidedBy, decidedAt }: Row): Suggestion {
  const decided = { decision, decided_by: decidedBy, decided_at: decidedAt?.toISOString() ?? null };
  return Suggestion.parse({
    judged_unadopted: false,
    guaranteed_by: null,
    ...JSON.parse(proposal),
    id,
    ...decided,
  });
}

async function listIn(tx: Transaction, projectId: string): Promise<Suggestion[]> {
  if ((await tx.project.count({ where: { id: projectId } })) === 0) throw notFound('project', projectId);
  const all = (await tx.suggestion.findMany({ where: { projectId } })).map(suggestionOf);
  return all.sort((a, b) => a.title.localeCompare(b.title, 'en'));
}

/** The rules suggested for each project. A decision outlasts every later check. */
export class Suggestions {
  readonly #database: Database;
  readonly #audit: AuditLog;

  constructor(database: Database, audit: AuditLog) {
    this.#database = database;
    this.#audit = audit;
  }

  list(companyId: string, projectId: string): Promise<Suggestion[]> {
    return this.#database.inCompany(companyId, (tx) => listIn(tx, projectId));
  }

  /** Adds the new ones, as far as there is room, and brings the wording of the known ones up to date. */
  async offer(companyId: string, projectId: string, proposals: readonly Proposal[]): Promise<void> {
    const usable = proposals.filter(({ definition }) => ActionRuleDefinition.safeParse(definition).success);
    const texts = new Map(
      usable.toReversed().map((proposal) => [suggestionId(proposal.definition), JSON.stringify(proposal)]),
    );
    await this.#database.inCompany(companyId, async (tx) => {
      const known = await tx.suggestion.findMany({ where: { projectId } });
      for (const { id, proposal } of known) {
        const now = texts.get(id) ?? proposal;
        if (now !== proposal)
          await tx.suggestion.updateMany({ where: { projectId, id }, data: { proposal: now } });
        texts.delete(id);
      }
      const added = [...texts].toReversed().slice(0, Math.max(0, MAX_SUGGESTIONS_PER_PROJECT - known.length));
      await tx.suggestion.createMany({
        data: added.map(([id, proposal]) => ({ companyId, projectId, id, proposal })),
        skipDuplicates: true,
      });
    });
  }

  decide(
    { companyId, actor }: CompanyCaller,
    projectId: string,
    { decision, ids, group }: NewSuggestionDecision,
  ): Promise<Suggestion[]> {
    return this.#database.inCompany(companyId, async (tx) => {
      const all = await listIn(tx, projectId);
      const absent = ids?.find((id) => !all.some((one) => one.id === id));
      if (absent !== undefined) throw notFound('suggestion', absent);
      const chosen =
        ids ??
        all
          .filter((one) => one.group === group && one.decision !== 'dismissed' && one.guaranteed_by === null)
          .map(({ id }) => id);
      await tx.suggestion.updateMany({
        where: { projectId, id: { in: chosen } },
        data: { decision, decidedBy: actor.name, decidedAt: new Date() },
      });
      await this.#audit.record(tx, {
        companyId,
        actor,
        action: 'suggestions.decided',
        targetId: projectId,
        details: { decision, ids: chosen },
      });
      return listIn(tx, projectId);
    });
  }
}

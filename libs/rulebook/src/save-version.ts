import type { Actor } from '@rulehold/contracts/access';
import { Refusal } from '@rulehold/contracts/refusal';
import { MAX_VERSION } from '@rulehold/contracts/rulebook';
import { lockName, newId, type Transaction } from '@rulehold/db';
import { type EntryKind, NOUNS } from './reference.ts';
import { type SavedMember, type SavedVersion, WITH_ENTRY } from './saved-version.ts';
import { firstFreeSlug, slugFrom } from './slug.ts';

export interface Author {
  companyId: string;
  actor: Actor;
}

/** What a version says, apart from its place in the history. */
export interface Draft {
  name: string;
  maxAttempts: number;
  note: string | null;
  reads: 'output' | 'action';
  needsInput: boolean;
  definition: string | null;
  members: SavedMember[];
  skipsJudged: boolean;
}

/** A company's rulebook changes one transaction at a time, so no set misses a move of a rule it follows. */
export async function lockRulebook(tx: Transaction, companyId: string): Promise<void> {
  await lockName(tx, `rulebook ${companyId}`);
}

async function chooseSlug(
  tx: Transaction,
  companyId: string,
  kind: EntryKind,
  name: string,
  given?: string,
): Promise<string> {
  const wanted = given ?? slugFrom(name, kind.replace('_', '-'));
  const alike = await tx.rulebookEntry.findMany({
    where: { companyId, kind, slug: given ?? { startsWith: wanted } },
    select: { slug: true, archivedAt: true },
  });
  if (given !== undefined && alike[0]) {
    const owner = alike[0].archivedAt ? 'an archived' : 'another';
    throw new Refusal(
      'SLUG_TAKEN',
      `slug: "${given}" belongs to ${owner} ${NOUNS[kind]}. Choose another, or save a new version of that one.`,
    );
  }
  return firstFreeSlug(wanted, new Set(alike.map((entry) => entry.slug)));
}

function insertVersion(
  tx: Transaction,
  { companyId, actor }: Author,
  entryId: string,
  version: number,
  draft: Draft,
): Promise<SavedVersion> {
  const author = { authorKind: actor.kind, authorId: actor.id, authorName: actor.name };
  return tx.rulebookVersion.create({
    data: { companyId, id: newId('ver'), entryId, version, ...draft, ...author },
    include: WITH_ENTRY,
  });
}

export async function saveFirstVersion(
  tx: Transaction,
  author: Author,
  kind: EntryKind,
  draft: Draft,
  givenSlug?: string,
): Promise<SavedVersion> {
  const { companyId } = author;
  const id = newId(kind === 'rule' ? 'rule' : 'set');
  const slug = await chooseSlug(tx, companyId, kind, draft.name, givenSlug);
  await tx.rulebookEntry.create({ data: { companyId, id, kind, slug, name: draft.name, latestVersion: 1 } });
  return insertVersion(tx, author, id, 1, draft);
}

export async function saveNextVersion(
  tx: Transaction,
  author: Author,
  latest: SavedVersion,
  draft: Draft,
): Promise<SavedVersion> {
  const version = latest.version + 1;
  if (version > MAX_VERSION) {
    throw new Refusal(
      'CONFLICT',
      `"${latest.entry.slug}" has ${MAX_VERSION} versions, the most allowed. Make a new one.`,
    );
  }
  await tx.rulebookEntry.update({
    where: { companyId_id: { companyId: author.companyId, id: latest.entryId } },
    data: { latestVersion: version, name: draft.name },
  });
  return insertVersion(tx, author, latest.entryId, version, draft);
}

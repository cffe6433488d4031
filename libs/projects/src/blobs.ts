import { DAY_MS } from '@rulehold/contracts/durations';
import { Refusal } from '@rulehold/contracts/refusal';
import { MAX_COMPANY_BLOB_BYTES, MAX_FILE_BYTES } from '@rulehold/contracts/snapshots';
import type { Database } from '@rulehold/db';
import { sha256 } from '@rulehold/sealing';
import type { Settings } from '@rulehold/settings';
import { type BlobStore, openBlobStore } from '@rulehold/storage';
import pMap from 'p-map';

const TRANSFERS_AT_ONCE = 16;
const REMOVALS_A_ROUND = 200;
/** How long an upload may wait for its snapshot. */
const GRACE_MS = DAY_MS;

/** The trigger `discard_blob` makes the same key. */
function keyOf(companyId: string, hash: string): string {
  return `${companyId}/${hash}`;
}

/** Files' contents by hash. Each company has its own, so that none can learn what another holds. */
export class Blobs {
  readonly #database: Database;
  readonly #store: BlobStore;

  constructor(database: Database, settings: Settings) {
    this.#database = database;
    this.#store = openBlobStore(settings);
  }

  async missing(companyId: string, hashes: readonly string[]): Promise<string[]> {
    const rows = await this.#database.inCompany(
      companyId,
      (tx) => tx.$queryRaw<{ hash: string }[]>`
        SELECT unnest(${hashes}::text[]) AS hash EXCEPT SELECT hash FROM blobs WHERE hash = ANY(${hashes}::text[])`,
    );
    return rows.map(({ hash }) => hash);
  }

  /** The hashes are worked out here, and never taken from the caller. */
  async add(companyId: string, contents: readonly Uint8Array[]): Promise<string[]> {
    if (contents.some((content) => content.length > MAX_FILE_BYTES)) {
      throw new Refusal('TOO_LARGE', `A file may have ${MAX_FILE_BYTES} bytes. Leave the larger one out.`);
    }
    await this.#checkRoom(companyId);
    const blobs = contents.map((content) => ({ content, hash: sha256(content) }));
    const keys = blobs.map(({ hash }) => keyOf(companyId, hash));
    // This waits for a removal that is under way, which would otherwise take the new copy with it.
    await this.#database.prisma.discardedBlob.deleteMany({ where: { key: { in: keys } } });
    await pMap(blobs, ({ hash, content }) => this.#store.put(keyOf(companyId, hash), content), {
      concurrency: TRANSFERS_AT_ONCE,
    });
    const reviewAt = new Date(Date.now() + GRACE_MS);
    // In one order, so that two uploads of the same files cannot deadlock.
    const data = blobs
      .map(({ hash, content }) => ({ companyId, hash, size: content.length, reviewAt }))
      .sort((a, b) => a.hash.localeCompare(b.hash));
    await this.#database.inCompany(companyId, (tx) => tx.blob.createMany({ data, skipDuplicates: true }));
    return blobs.map(({ hash }) => hash);
  }

  async read(companyId: string, hash: string): Promise<Uint8Array> {
    const content = await this.#store.get(keyOf(companyId, hash));
    if (content) return content;
    // Forgetting it makes the next upload send it again.
    await this.#database.inCompany(companyId, (tx) => tx.blob.deleteMany({ where: { hash } }));
    throw new Refusal('CANNOT_RUN', `The stored file ${hash} is gone. Upload the project again.`);
  }

  readMany(companyId: string, hashes: readonly string[]): Promise<Uint8Array[]> {
    return pMap(hashes, (hash) => this.read(companyId, hash), { concurrency: TRANSFERS_AT_ONCE });
  }

  /** Removes the contents that no snapshot holds any more. */
  async sweep(): Promise<void> {
    await this.#database.query('SELECT review_blobs()');
    for (let removed = REMOVALS_A_ROUND; removed === REMOVALS_A_ROUND;) {
      removed = await this.#database.prisma.$transaction(async (tx) => {
        const rows = await tx.$queryRaw<{ key: string }[]>`
          DELETE FROM discarded_blobs
          WHERE key IN (SELECT key FROM discarded_blobs LIMIT ${REMOVALS_A_ROUND} FOR UPDATE SKIP LOCKED)
          RETURNING key`;
        await pMap(rows, ({ key }) => this.#store.remove(key), { concurrency: TRANSFERS_AT_ONCE });
        return rows.length;
      });
    }
  }

  async #checkRoom(companyId: string): Promise<void> {
    const stored = await this.#database.inCompany(companyId, (tx) =>
      tx.blob.aggregate({ _sum: { size: true } }),
    );
    if ((stored._sum.size ?? 0) < MAX_COMPANY_BLOB_BYTES) return;
    const gigabytes = MAX_COMPANY_BLOB_BYTES / 1024 ** 3;
    throw new Refusal(
      'TOO_LARGE',
      `The company's files fill its ${gigabytes} GB. Delete a project to make room.`,
    );
  }
}

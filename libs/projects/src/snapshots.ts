import { checkManifest } from '@rulehold/contracts/check-manifest';
import { Answers, type Discovery } from '@rulehold/contracts/discovery';
import { canonicalJson } from '@rulehold/contracts/json';
import { MAX_PROJECTS_PER_COMPANY } from '@rulehold/contracts/projects';
import { notFound, Refusal } from '@rulehold/contracts/refusal';
import {
  type Manifest,
  MAX_PACK_BYTES,
  type NewSnapshot,
  type Snapshot,
} from '@rulehold/contracts/snapshots';
import { type Database, lockName, newId, type Snapshot as SnapshotRow, type Transaction } from '@rulehold/db';
import { sha256 } from '@rulehold/sealing';
import type { Blobs } from './blobs.ts';
import { SnapshotFiles } from './snapshot-files.ts';
import { snapshotOf } from './snapshot-of.ts';

function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : 1;
}

async function checkUploaded(tx: Transaction, { files }: Manifest): Promise<void> {
  const hashes = files.map(({ hash }) => hash);
  // The lock keeps the sweep from removing one before the snapshot that holds it can be seen.
  const stored = await tx.$queryRaw<{ hash: string; size: number }[]>`
    SELECT hash, size FROM blobs WHERE hash = ANY(${hashes}::text[]) FOR KEY SHARE`;
  const sizes = new Map(stored.map(({ hash, size }) => [hash, size]));
  const absent = files.find(({ hash, size }) => sizes.get(hash) !== size);
  if (!absent) return;
  throw new Refusal(
    'INVALID_REQUEST',
    `${absent.path}: no content of this hash and size is stored. Upload it first.`,
  );
}

async function projectNamed(tx: Transaction, companyId: string, name: string): Promise<string> {
  const id = newId('proj');
  const project = await tx.project.upsert({
    where: { companyId_name: { companyId, name } },
    create: { companyId, id, name },
    update: { uploadedAt: new Date() },
  });
  if (project.id !== id) return project.id;
  await lockName(tx, `projects ${companyId}`);
  if ((await tx.project.count()) <= MAX_PROJECTS_PER_COMPANY) return project.id;
  throw new Refusal(
    'TOO_LARGE',
    `A company may have ${MAX_PROJECTS_PER_COMPANY} projects. Delete one first.`,
  );
}

export class Snapshots {
  readonly #database: Database;
  readonly #blobs: Blobs;

  constructor(database: Database, blobs: Blobs) {
    this.#database = database;
    this.#blobs = blobs;
  }

  async create(companyId: string, { project, dir, ...given }: NewSnapshot): Promise<Snapshot> {
    const contents = { files: given.files.toSorted(byPath), links: given.links.toSorted(byPath) };
    const manifest = { dir, ...contents };
    checkManifest(manifest);
    const digest = sha256(canonicalJson(contents));
    const sizes = {
      fileCount: contents.files.length,
      bytes: contents.files.reduce((sum, { size }) => sum + size, 0),
    };
    return this.#database.inCompany(companyId, async (tx) => {
      await checkUploaded(tx, manifest);
      const identity = { companyId, projectId: await projectNamed(tx, companyId, project), digest, dir };
      const row = await tx.snapshot.upsert({
        where: { companyId_projectId_digest_dir: identity },
        create: { ...identity, ...sizes, id: newId('snap'), manifest },
        update: { uploadedAt: new Date() },
        omit: { manifest: true },
      });
      return snapshotOf(row);
    });
  }

  async get(companyId: string, id: string): Promise<Snapshot & Manifest> {
    const row = await this.#row(companyId, id);
    return { ...snapshotOf(row), ...(row.manifest as Manifest) };
  }

  /** One pack's worth of a snapshot's files. Whatever else the company has stored is not reached this way. */
  async contents(companyId: string, id: string, hashes: readonly string[]): Promise<Uint8Array[]> {
    const { files } = await this.get(companyId, id);
    const sizes = new Map(files.map(({ hash, size }) => [hash, size]));
    const stranger = hashes.find((hash) => !sizes.has(hash));
    if (stranger) throw notFound('file', stranger);
    if (hashes.reduce((sum, hash) => sum + (sizes.get(hash) ?? 0), 0) > MAX_PACK_BYTES) {
      throw new Refusal(
        'TOO_LARGE',
        `A pack may have ${MAX_PACK_BYTES} bytes. Ask for fewer files at a time.`,
      );
    }
    return this.#blobs.readMany(companyId, hashes);
  }

  async open(companyId: string, id: string): Promise<SnapshotFiles> {
    const { projectId, digest, manifest } = await this.#row(companyId, id);
    return new SnapshotFiles({
      id,
      projectId,
      digest,
      manifest: manifest as Manifest,
      readBlob: (hash) => this.#blobs.read(companyId, hash),
      discover: (snapshot) => this.#discover(companyId, snapshot),
    });
  }

  async #row(companyId: string, id: string): Promise<SnapshotRow> {
    const row = await this.#database.inCompany(companyId, (tx) => tx.snapshot.findFirst({ where: { id } }));
    if (!row) throw notFound('snapshot', id);
    return row;
  }

  async #discover(companyId: string, snapshot: SnapshotFiles): Promise<Discovery> {
    const { discover } = await import('@rulehold/discovery');
    const project = await this.#database.inCompany(companyId, (tx) =>
      tx.project.findFirstOrThrow({ where: { id: snapshot.projectId } }),
    );
    const paths = snapshot.files.map(({ path }) => path);
    const read = async (path: string): Promise<Uint8Array | undefined> =>
      snapshot.find(path) && snapshot.read(path);
    const answers = Answers.parse(project.answers);
    return discover({ paths, read }, { packageDir: snapshot.dir || '.', answers, name: project.name });
  }
}

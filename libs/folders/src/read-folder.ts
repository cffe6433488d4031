import { createHash } from 'node:crypto';
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { checkManifest, checkSizes } from '@rulehold/contracts/check-manifest';
import { DECLARATIONS_FOLDER } from '@rulehold/contracts/declarations';
import { Refusal } from '@rulehold/contracts/refusal';
import { isSecretFile } from '@rulehold/contracts/secret-files';
import type { Manifest, SnapshotFile } from '@rulehold/contracts/snapshots';
import { IgnoreRules } from './ignore-rules.ts';
import { packageName } from './manifests.ts';
import { secretIn } from './secret-contents.ts';
import { type FoundFile, type Listing, walk } from './walk.ts';
import { relativePath, workspaceRoot } from './workspace-root.ts';

interface LeftOut {
  path: string;
  reason: string;
}

export interface Folder {
  /** The workspace's root on disk. */
  root: string;
  name: string;
  manifest: Manifest;
  /** Files kept back since they hold secrets. */
  leftOut: LeftOut[];
  /** The bytes that were hashed. A file that has changed since is refused. */
  read(file: SnapshotFile): Buffer;
}

function hashOf(content: Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}

export function existingFolder(folder: string): string {
  if (existsSync(folder) && statSync(folder).isDirectory()) return realpathSync(folder);
  throw new Refusal('INVALID_REQUEST', `${folder}: there is no such folder. Check the path.`);
}

/** Declarations are listed apart, so that an ignore file cannot hide them and another folder can stand in. */
function list(root: string, dir: string, declarations: string | undefined): Listing {
  const declaredAt = path.posix.join(dir, DECLARATIONS_FOLDER);
  const listing = walk({ root, prefix: '', rules: IgnoreRules.above(root), except: declaredAt });
  const own = path.join(root, declaredAt);
  if (declarations === undefined && !existsSync(own)) return listing;
  const declared = walk({
    root: existingFolder(declarations ?? own),
    prefix: `${declaredAt}/`,
    rules: IgnoreRules.NONE,
  });
  return { files: [...listing.files, ...declared.files], links: [...listing.links, ...declared.links] };
}

function hashFiles(found: readonly FoundFile[]): { files: SnapshotFile[]; leftOut: LeftOut[] } {
  checkSizes(found.filter((file) => !isSecretFile(file.path)));
  const files: SnapshotFile[] = [];
  const leftOut: LeftOut[] = [];
  for (const { path: at, source, isExecutable } of found) {
    if (isSecretFile(at)) {
      leftOut.push({ path: at, reason: 'files of this name hold secrets' });
      continue;
    }
    const content = readFileSync(source);
    const secret = secretIn(at, content);
    if (secret) leftOut.push({ path: at, reason: `it holds ${secret}` });
    else
      files.push({
        path: at,
        hash: hashOf(content),
        size: content.length,
        ...(isExecutable && { executable: true }),
      });
  }
  return { files, leftOut };
}

/** Reads the workspace that a folder belongs to. `declarations` takes the place of the folder's `.rulehold/`. */
export function readFolder(picked: string, declarations?: string): Folder {
  const folder = existingFolder(picked);
  const root = workspaceRoot(folder);
  const dir = relativePath(root, folder);
  const listing = list(root, dir, declarations);
  const { files, leftOut } = hashFiles(listing.files);
  if (files.length === 0) {
    throw new Refusal('CANNOT_RUN', `${folder} holds no file to upload. Name the folder of your project.`);
  }
  // A link to a shared `.env` is common, and no reason to refuse the folder.
  const manifest = { dir, files, links: listing.links.filter((link) => !isSecretFile(link.path)) };
  checkManifest(manifest);
  const sources = new Map(listing.files.map((file) => [file.path, file.source]));
  const read = (file: SnapshotFile): Buffer => {
    const content = readFileSync(sources.get(file.path) ?? file.path);
    if (hashOf(content) === file.hash) return content;
    throw new Refusal('CONFLICT', `${file.path}: it changed while the folder was being read. Try again.`);
  };
  return { root, name: packageName(folder), manifest, leftOut, read };
}

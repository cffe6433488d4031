import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from '@rulehold/build';

interface Locked {
  /** For a workspace's link in node_modules, the workspace's folder. */
  resolved?: string;
  link?: boolean;
  dependencies?: Record<string, string>;
  optionalDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
  peerDependenciesMeta?: Record<string, { optional?: boolean }>;
}

type Lockfile = Record<string, Locked>;

/** Where Node finds a package from a folder. */
function locate(name: string, from: string, lockfile: Lockfile): string {
  const path = join(from, 'node_modules', name);
  if (path in lockfile) return path;
  if (from === '.') throw new Error(`package-lock.json does not list ${name}. Run: npm install`);
  return locate(name, dirname(from), lockfile);
}

function neededBy(path: string, lockfile: Lockfile): string[] {
  const locked = lockfile[path] ?? {};
  if (locked.link && locked.resolved) return [locked.resolved];
  const optional = locked.optionalDependencies ?? {};
  const peers = Object.keys(locked.peerDependencies ?? {}).filter(
    (name) => !locked.peerDependenciesMeta?.[name]?.optional,
  );
  const required = [...Object.keys(locked.dependencies ?? {}), ...peers].filter(
    (name) => !(name in optional),
  );
  // Most optional packages are the native programs of other platforms.
  const installed = Object.keys(optional)
    .map((name) => locate(name, path, lockfile))
    .filter((found) => existsSync(join(ROOT, found)));
  return [...required.map((name) => locate(name, path, lockfile)), ...installed];
}

/**
 * The folders of these workspaces and of all that they need at run time. `npm ci --omit=dev` would add optional
 * peers, and those of the sign-in library are a test runner and a web framework.
 */
export function installedTree(workspaces: string[]): string[] {
  const { packages } = JSON.parse(readFileSync(join(ROOT, 'package-lock.json'), 'utf8')) as {
    packages: Lockfile;
  };
  const paths = new Set(workspaces);
  // A set's loop also visits what is added on the way.
  for (const path of paths) for (const needed of neededBy(path, packages)) paths.add(needed);
  return [...paths];
}

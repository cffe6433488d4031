import { existsSync } from 'node:fs';
import { dirname, posix } from 'node:path';
import type { Toolchain } from '@rulehold/contracts/discovery';
import { isRecord, parseJson } from '@rulehold/contracts/json';
import { PROJECT_ROOT, type SetupFailure } from '@rulehold/contracts/trial';
import { quoteForShell } from '@rulehold/contracts/words';
import { CA_FILE, KIT, OLDER_PNPM, VIRTUAL_ENV } from '../paths.ts';
import type { Tools } from '../tools.ts';
import { SetupError } from './setup-error.ts';

/** Commands whose changes to the disk become a layer. */
export interface Recipe {
  stage: SetupFailure['stage'];
  steps: { command: string; folder: string }[];
}

/** The text of a file of the snapshot, or nothing. */
export type ReadText = (path: string) => string;

/** stripe-python, certifi and httplib2 trust only a bundle of their own. */
const SHARE_TRUST = String.raw`find ${VIRTUAL_ENV} -type f \( -name cacert.pem -o -name ca-certificates.crt -o -name cacerts.txt \) -exec ln -sf ${CA_FILE} {} \;`;
const ADD_PRELOAD = `for site in ${VIRTUAL_ENV}/lib/python*/site-packages; do echo "import sys; sys.path.append('${KIT}/python'); import rulehold_preload" > "$site/rulehold.pth"; done`;
/** Compiling dependencies takes long, and must not fall to each trial. Errors are left for the trial to show. */
const WARM_GO_CACHE = `go build ./... 2>/dev/null; find . -name '*_test.go' | grep -q . && go test -exec true ./... >/dev/null 2>&1; true`;
const COMMON_GO_PACKAGES = 'net/http net/smtp net/http/httptest encoding/json database/sql log/slog testing';
/** The last that is written in JavaScript, and reads its settings from package.json. */
const LAST_OLDER_PNPM = 10;
/** A dependency that is copied from the project's own files, in any of the manifests' spellings. */
const LOCAL_DEPENDENCY = /["' ]file:|^\s*\.{1,2}(\/|\[|\s*$)|\bdirectory = "|\bpath = "|"injected"/m;
const OWN_INSTALL_SCRIPTS = ['postinstall', 'prepare'];

export function requirePrograms({ language, manager }: Toolchain, { programs }: Tools): void {
  const needed = { node: [manager], python: ['python3', 'uv'], go: ['go'] }[language];
  const missing = needed.find((name) => !programs.has(name));
  if (missing)
    throw new SetupError('toolchain', `The runner has no ${missing}. Its operator must install it.`);
}

/** The variables that every process of a project with this toolchain gets. */
export function toolchainEnvironment({ language }: Toolchain): Record<string, string> {
  return language === 'python' ? { VIRTUAL_ENV, UV_PYTHON: `${VIRTUAL_ENV}/bin/python` } : {};
}

/** The variables of its install and build. */
export function setupEnvironment(toolchain: Toolchain, { programs }: Tools): Record<string, string> {
  const { language, manager } = toolchain;
  if (language !== 'node') return { ...toolchainEnvironment(toolchain), UV_COMPILE_BYTECODE: '1' };
  const nodePrefix = dirname(dirname(programs.get('node') ?? ''));
  return {
    // A lockfile may name the mirror that its author used.
    npm_config_replace_registry_host: 'always',
    // Else node-gyp would download the headers from a host that is no registry.
    ...(existsSync(`${nodePrefix}/include/node`) && { npm_config_nodedir: nodePrefix }),
    // An older pnpm reads npm's variables. Its store must stay out of the layer.
    ...(manager === 'pnpm' && { npm_config_store_dir: '/tmp/.cache/pnpm' }),
  };
}

/** The part of Go's standard library that nearly every project needs. */
export const GO_LIBRARY_RECIPE: Recipe = {
  stage: 'install',
  steps: [{ command: `go build ${COMMON_GO_PACKAGES}`, folder: '/tmp' }],
};

export function installRecipe(toolchain: Toolchain, { programs }: Tools, read: ReadText): Recipe {
  const { language, manager, install, install_dir } = toolchain;
  const pnpm = manager === 'pnpm' && olderPnpm((name) => read(posix.join(install_dir, name)));
  const python = quoteForShell(programs.get('python3') ?? '');
  const commands = {
    node: [pnpm ? `npm install --global --prefix ${OLDER_PNPM} pnpm@${pnpm}` : null, install],
    python: [
      `uv venv --quiet --no-project --python ${python} ${VIRTUAL_ENV}`,
      install,
      SHARE_TRUST,
      ADD_PRELOAD,
    ],
    go: [install, WARM_GO_CACHE],
  }[language];
  return { stage: 'install', steps: stepsIn(install_dir, commands) };
}

export function buildRecipe(toolchain: Toolchain, packageDir: string, read: ReadText): Recipe {
  // What a project's own install scripts make comes from its source, so it cannot be kept with the lockfile.
  const folders =
    toolchain.language === 'node' && toolchain.install ? [toolchain.install_dir, packageDir] : [];
  const scripts = [...new Set(folders.map((folder) => posix.join(folder, '.')))].flatMap((folder) => {
    const manifest = parseJson(read(posix.join(folder, 'package.json')));
    const own = isRecord(manifest) && isRecord(manifest.scripts) ? manifest.scripts : {};
    const names = OWN_INSTALL_SCRIPTS.filter((name) => name in own);
    // A script that only sets up Git hooks fails here, and the project runs well without it.
    return stepsIn(
      folder,
      names.map((name) => `${toolchain.manager} run ${name} || true`),
    );
  });
  return { stage: 'build', steps: [...scripts, ...stepsIn(packageDir, [toolchain.build])] };
}

/** Whether the install copies the project's own code, so that the lockfile alone does not decide it. */
export function installsOwnCode({ install }: Toolchain, manifests: string[]): boolean {
  return (
    /\s['"]?\.{1,2}([\s/['"]|$)/.test(install ?? '') || manifests.some((text) => LOCAL_DEPENDENCY.test(text))
  );
}

/** The version of pnpm that a project needs, if the runner's own would misread its settings or lockfile. */
function olderPnpm(read: ReadText): string | undefined {
  const parsed = parseJson(read('package.json'));
  const manifest = isRecord(parsed) ? parsed : {};
  const [, named, major] = /^pnpm@((\d+)\.\d+\.\d+)/.exec(String(manifest.packageManager)) ?? [];
  if (named) return Number(major) <= LAST_OLDER_PNPM ? named : undefined;
  if (read('pnpm-lock.yaml').startsWith("lockfileVersion: '6")) return '8';
  return 'pnpm' in manifest ? String(LAST_OLDER_PNPM) : undefined;
}

function stepsIn(folder: string, commands: (string | null)[]): Recipe['steps'] {
  return commands.flatMap((command) =>
    command ? [{ command, folder: posix.resolve(PROJECT_ROOT, folder) }] : [],
  );
}

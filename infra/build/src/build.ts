import { execFile } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'esbuild';
import { binOf, ROOT } from './repository.ts';
import { ifChanged } from './stamps.ts';

function node(args: string[], env: Record<string, string> = {}): Promise<void> {
  const options = { cwd: ROOT, env: { ...process.env, ...env }, maxBuffer: 50_000_000 };
  return new Promise((resolve, reject) => {
    execFile(process.execPath, args, options, (error, stdout, stderr) =>
      error ? reject(new Error(`The build failed:\n${stdout}${stderr}`)) : resolve(),
    );
  });
}

function generateClient(): Promise<void> {
  // Generating needs no schema engine, but Prisma downloads one unless this names some executable.
  const env = { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' };
  return ifChanged(['prisma/schema/*'], 'libs/db/src/generated', () =>
    node([binOf('prisma'), 'generate', '--schema', 'prisma/schema', '--no-hints'], env),
  );
}

/** Bundles the project's own libraries, and leaves other packages where they are. */
const OWN_CODE_ONLY: Plugin = {
  name: 'own-code-only',
  setup(build) {
    build.onResolve({ filter: /^[^./]/ }, ({ path, kind }) =>
      kind === 'entry-point' || path.startsWith('@rulehold/') ? undefined : { path, external: true },
    );
  },
};

/** Nest's decorators need compiling. The libraries go in too: stripping their types costs each thread 30 MB. */
async function compileServers(): Promise<void> {
  const esbuild = await import('esbuild');
  for (const app of ['api', 'worker']) {
    rmSync(join(ROOT, `apps/${app}/dist`), { recursive: true, force: true });
    await esbuild.build({
      absWorkingDir: ROOT,
      entryPoints: { main: `apps/${app}/src/main.ts`, thread: 'libs/engine/src/thread.ts' },
      outdir: `apps/${app}/dist`,
      tsconfig: 'tsconfig.base.json',
      bundle: true,
      splitting: true,
      plugins: [OWN_CODE_ONLY],
      platform: 'node',
      format: 'esm',
      logLevel: 'silent',
    });
  }
}

function buildCommand(): Promise<void> {
  return node(['apps/cli/build.ts']);
}

function buildWeb(): Promise<void> {
  const manifest = readFileSync(join(ROOT, 'apps/web/package.json'), 'utf8');
  const libraries = [...manifest.matchAll(/"@rulehold\/([\w-]+)": /g)].map(
    ([, name]) => `libs/${name}/src/**`,
  );
  const inputs = ['apps/web/**', ...libraries];
  return ifChanged(inputs, 'apps/web/.next', () => {
    console.log('Building the web app…');
    return node([binOf('next'), 'build', 'apps/web'], {
      NEXT_TELEMETRY_DISABLED: '1',
      NODE_ENV: 'production',
    });
  });
}

const TARGETS = { prisma: generateClient, servers: compileServers, cli: buildCommand, web: buildWeb };

export type TargetName = keyof typeof TARGETS;
export const TARGET_NAMES = Object.keys(TARGETS) as TargetName[];

export async function build(targets: readonly TargetName[] = TARGET_NAMES): Promise<void> {
  // The servers are bundled with the generated client.
  const client = targets.includes('prisma') ? generateClient() : undefined;
  const others = targets.filter((target) => target !== 'prisma');
  const built = others.map(async (target) => {
    if (target === 'servers') await client;
    await TARGETS[target]();
  });
  await Promise.all([client, ...built]);
}

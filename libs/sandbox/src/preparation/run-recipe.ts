import { TrialLimits } from '@rulehold/contracts/trial';
import { copyTree } from '../layer-store.ts';
import type { Sandbox } from '../sandbox.ts';
import type { Recipe } from './recipes.ts';
import { type Registries, RegistryAccess, registryEnvironment } from './registries.ts';
import { SetupError } from './setup-error.ts';

const SETUP_LIMITS = TrialLimits.parse({
  time_ms: 900_000,
  memory_mb: 4096,
  processes: 2048,
  disk_mb: 6144,
});

export interface RecipeContext {
  sandbox: Sandbox;
  registries: Registries;
  /** What lies under the new layer, topmost first. */
  layers: string[];
  env: Record<string, string>;
  signal: AbortSignal;
}

/** Runs a recipe where only the registries can be reached, and copies what it changed into `folder`. */
export function runRecipe({ stage, steps }: Recipe, folder: string, context: RecipeContext): Promise<void> {
  const { sandbox, registries, layers, signal } = context;
  const env = { ...context.env, ...registryEnvironment(registries), CI: 'true' };
  return sandbox.withCell({ layers, limits: SETUP_LIMITS, env, signal }, async (cell) => {
    const access = new RegistryAccess(registries);
    cell.gateway.serve(access);
    for (const { port } of registries.allowed) if (port !== '') await cell.listen(Number(port), 'http');

    for (const step of steps) {
      const exit = await cell.start({ ...step, stdin: '' }).exited;
      if (exit.code === 0) continue;
      if (access.outage) throw new Error(`A package registry failed: ${access.outage}.`);
      const refused = [...access.refused].slice(0, 5).join(', ');
      const advice =
        refused && `It asked for ${refused}, but only this deployment's package registries can be reached.`;
      throw SetupError.ofCommand(stage, step.command, exit, advice);
    }
    await cell.close();
    await copyTree(cell.writtenFolder, folder);
  });
}

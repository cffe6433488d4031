import { execFile } from 'node:child_process';
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from '@rulehold/build';
import { projectRoutes } from '@rulehold/contracts/projects';
import { hasEnded, type Run, type RunOutline, runRoutes } from '@rulehold/contracts/runs';
import type { Api } from '../call-api.ts';
import { beforeExit } from '../clean-up.ts';
import type { Stage } from './stage.ts';

const COMMAND_LIMIT_MS = 15 * 60_000;
const COULD_NOT_RUN = 3;

/** Resolves once the run has ended, or is as `isThere` wants it. */
export async function follow(
  api: Api,
  start: RunOutline,
  isThere: (run: RunOutline) => boolean = () => false,
): Promise<RunOutline> {
  let run = start;
  while (!hasEnded(run.state) && !isThere(run))
    run = await api(runRoutes.followRun, { params: { id: run.id }, query: { after: run.revision } });
  return run;
}

async function deleteProject(api: Api, name: string): Promise<void> {
  for (const { id } of (await api(projectRoutes.listProjects, { query: { name } })).data) {
    const runs = await api(runRoutes.listRuns, { query: { project_id: id } });
    for (const run of runs.data.filter(({ state }) => !hasEnded(state)))
      await follow(api, await api(runRoutes.cancelRun, { params: { id: run.id } }));
    await api(projectRoutes.deleteProject, { params: { id } });
  }
}

/** A copy of a folder of `examples/`, in which the command is used as its README says. */
export class ExampleProject {
  /** Not the example's own, so that whoever tries the example finds no earlier runs in their way. */
  readonly name: string;
  readonly #stage: Stage;
  readonly #folder: string;

  private constructor(stage: Stage, name: string, folder: string) {
    this.#stage = stage;
    this.name = name;
    this.#folder = folder;
  }

  /** The project is there afterwards only if all of `work` succeeded. */
  static async use(
    stage: Stage,
    example: string,
    work: (project: ExampleProject) => Promise<void>,
  ): Promise<void> {
    const name = `demo-${example}`;
    await deleteProject(stage.api, name);
    const { reason } = await stage.api(runRoutes.getRunnerStatus, {});
    if (reason !== null) throw new Error(reason);

    const folder = await mkdtemp(join(tmpdir(), 'rulehold-demo-'));
    beforeExit(() => rmSync(folder, { recursive: true, force: true }));
    try {
      const filter = (source: string): boolean => !source.endsWith('/node_modules');
      await cp(join(ROOT, 'examples', example), folder, { recursive: true, filter });
      await work(new ExampleProject(stage, name, folder));
    } catch (error) {
      // If this fails too, the next try does it.
      await deleteProject(stage.api, name).catch(() => {});
      throw error;
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }

  /** Someone may have made the example's correction in `examples/` itself, which leaves nothing to show. */
  async edit(file: string, from: string, to: string): Promise<void> {
    const text = await readFile(join(this.#folder, file), 'utf8');
    if (!text.includes(from)) throw new Error(`${file} no longer holds: ${from}`);
    await writeFile(join(this.#folder, file), text.replace(from, to));
  }

  /** Runs `rulehold ARGS --json`, and returns what it printed. A broken rule is no error. */
  async command(...args: string[]): Promise<string> {
    const { stack, key, giveWay } = this.#stage;
    await giveWay();
    const options = {
      cwd: this.#folder,
      env: { PATH: process.env.PATH, RULEHOLD_URL: stack.api_url, RULEHOLD_API_KEY: key },
      timeout: COMMAND_LIMIT_MS,
    };
    return new Promise((resolve, reject) => {
      const child = execFile(process.execPath, [stack.cli, ...args, '--json'], options, (error, stdout) => {
        const code = error ? error.code : 0;
        if (typeof code === 'number' && code < COULD_NOT_RUN) resolve(stdout);
        else reject(new Error(`${error?.message}${stdout}`));
      });
      beforeExit(() => child.kill());
    });
  }

  /** A command that starts one run. */
  async run(...args: string[]): Promise<Run> {
    const receipt = (await this.command(...args)).trim().split('\n').at(-1) ?? '';
    const { runIds, completion } = JSON.parse(receipt) as { runIds: string[]; completion: string };
    // An interrupted command exits as one that lacks evidence does, so only its receipt tells.
    if (completion !== 'completed') throw new Error(`rulehold ${args[0]} was ${completion}.`);
    return this.#stage.api(runRoutes.getRun, { params: { id: runIds[0] ?? '' } });
  }
}

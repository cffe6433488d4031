import assert from 'node:assert/strict';
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { freePort } from '@rulehold/local';
import { ownerSql } from '../../testing/database.ts';
import { eventually } from '../../testing/eventually.ts';
import { startServer } from '../../testing/servers.ts';
import { ROOT, stack } from '../../testing/stack.ts';

/** A piece of the service that a drill can hurt. */
export interface Part {
  name: string;
  /** Every process that must stand still for the part to be frozen. */
  pids(): Promise<number[]>;
  /** Ends it, outright or in good order, and waits for the process that takes its place. */
  replace(how: 'kill' | 'stop'): Promise<void>;
}

/** A process that the drill starts itself. It must never end unasked. */
export class OwnPart implements Part, AsyncDisposable {
  readonly name: string;
  readonly #spawn: () => Promise<ChildProcess>;
  #process: ChildProcess | undefined;

  constructor(name: string, start: () => Promise<ChildProcess>) {
    this.name = name;
    this.#spawn = start;
  }

  async start(): Promise<void> {
    this.#process = await this.#spawn();
  }

  get isAlive(): boolean {
    return this.#process?.exitCode === null && this.#process.signalCode === null;
  }

  pids = async () => [this.#process!.pid!];

  async replace(how: 'kill' | 'stop'): Promise<void> {
    assert.ok(this.isAlive, `${this.name} had ended by itself`);
    const code = await this.#end(how === 'kill' ? 'SIGKILL' : 'SIGTERM');
    if (how === 'stop') assert.equal(code, 0, `${this.name} did not stop cleanly`);
    await this.start();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    if (this.isAlive) await this.#end('SIGKILL');
  }

  async #end(signal: NodeJS.Signals): Promise<number | null> {
    this.#process!.kill(signal);
    return (await once(this.#process!, 'exit'))[0];
  }
}

/** It keeps its address when it is replaced. */
export async function serverPart(app: 'api' | 'worker', settings: Record<string, string>) {
  const port = String(await freePort());
  const part = new OwnPart(app, async () => (await startServer(app, { ...settings, PORT: port })).process);
  return Object.assign(part, { url: `http://127.0.0.1:${port}` });
}

export function runnerPart(apiUrl: string, folder: string): OwnPart {
  const env = {
    ...process.env,
    RULEHOLD_ENV: 'local',
    RULEHOLD_API_URL: apiUrl,
    RULEHOLD_RUNNER_TOKEN: stack().settings.RULEHOLD_RUNNER_TOKEN,
    RULEHOLD_RUNNER_DIR: folder,
  };
  return new OwnPart('runner', async () => {
    const child = spawn(process.execPath, ['apps/runner/src/main.ts'], { cwd: ROOT, env, stdio: 'ignore' });
    await once(child, 'spawn');
    return child;
  });
}

async function postgresChildren(): Promise<number[]> {
  const rows = await ownerSql('SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()');
  return rows.map(({ pid }) => pid);
}

function storePart(name: 'redis' | 'postgres'): Part {
  const pid = () => stack().pids[name]!;
  return {
    name,
    pids: async () => [pid(), ...(name === 'postgres' ? await postgresChildren() : [])],
    async replace(how) {
      const old = pid();
      // At SIGTERM, Postgres would wait for its clients to leave.
      process.kill(old, how === 'kill' ? 'SIGKILL' : 'SIGINT');
      await eventually(`${name} has started again`, () => ![old, undefined].includes(pid()));
      await eventually('Postgres answers', () => ownerSql('SELECT 1').catch(() => null));
    },
  };
}

/** The stores that the stack started, and starts again. A server that is someone's own is never signalled. */
export function storeParts(): Part[] {
  return (['postgres', 'redis'] as const).filter((name) => stack().pids[name] !== undefined).map(storePart);
}

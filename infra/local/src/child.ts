import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT } from '@rulehold/build';
import { beforeExit, isExiting } from './clean-up.ts';
import { wrapperIfWorking } from './programs.ts';

const START_LIMIT_MS = 240_000;
const STOP_LIMIT_MS = 10_000;
const MIN_RESTART_MS = 250;
const MAX_RESTART_MS = 5000;
const MAX_LOG_BYTES = 50_000_000;

export interface ChildSpec {
  name: string;
  command: string[];
  logDir: string;
  env?: Record<string, string | undefined>;
  /** Words before the command, such as those that change its user. */
  wrapper?: string[];
  stopSignal?: NodeJS.Signals;
  /** Resolves when the child can be used. A rejection means "not yet". */
  probe?: () => Promise<unknown>;
  onRestart?: () => void;
}

let canTie: boolean | undefined;

/** Where it can, the kernel stops the child even if the launcher is killed outright. */
function tiedToLauncher(signal: NodeJS.Signals): string[] {
  canTie ??= wrapperIfWorking('setpriv', '--pdeathsig', 'TERM').length > 0;
  return canTie ? ['setpriv', '--pdeathsig', signal.slice('SIG'.length)] : [];
}

/** A process of the stack. It is started again when it dies, and stopped before the launcher exits. */
export class Child {
  readonly #spec: ChildSpec;
  readonly #logFile: string;
  #process: ChildProcess;
  #isKept = false;
  #restartMs = MIN_RESTART_MS;

  private constructor(spec: ChildSpec) {
    this.#spec = spec;
    this.#logFile = join(spec.logDir, `${spec.name}.log`);
    this.#process = this.#spawn();
    beforeExit(() => this.stop());
  }

  static async start(spec: ChildSpec): Promise<Child> {
    if (isExiting()) throw new Error('The start was interrupted.');
    const child = new Child(spec);
    await child.#untilReady();
    child.#isKept = true;
    return child;
  }

  get pid(): number | undefined {
    return this.#process.pid;
  }

  async stop(): Promise<void> {
    this.#isKept = false;
    if (!this.#isAlive) return;
    const timer = setTimeout(() => this.#process.kill('SIGKILL'), STOP_LIMIT_MS);
    this.#process.kill(this.#spec.stopSignal ?? 'SIGTERM');
    await once(this.#process, 'exit');
    clearTimeout(timer);
  }

  get #isAlive(): boolean {
    return this.pid !== undefined && this.#process.exitCode === null && this.#process.signalCode === null;
  }

  #spawn(): ChildProcess {
    const { command, wrapper = [], env, stopSignal = 'SIGTERM' } = this.#spec;
    const [file = '', ...args] = [...wrapper, ...tiedToLauncher(stopSignal), ...command];
    const isFull = existsSync(this.#logFile) && statSync(this.#logFile).size > MAX_LOG_BYTES;
    if (isFull) renameSync(this.#logFile, `${this.#logFile}.old`);
    const output = openSync(this.#logFile, 'a');
    // A group of its own keeps Ctrl-C from it, so that the children stop in order.
    const child = spawn(file, args, { cwd: ROOT, env, detached: true, stdio: ['ignore', output, output] });
    closeSync(output);
    const startedAt = Date.now();
    child.on('error', (error) => console.error(`${this.#spec.name}: ${error.message}`));
    child.on('exit', () => void this.#restart(Date.now() - startedAt));
    return child;
  }

  async #restart(livedMs: number): Promise<void> {
    if (!this.#isKept) return;
    this.#restartMs =
      livedMs > MAX_RESTART_MS ? MIN_RESTART_MS : Math.min(this.#restartMs * 2, MAX_RESTART_MS);
    console.error(`${this.#spec.name} stopped and is being started again. See ${this.#logFile}`);
    await sleep(this.#restartMs);
    if (!this.#isKept) return;
    this.#process = this.#spawn();
    this.#spec.onRestart?.();
  }

  async #untilReady(): Promise<void> {
    const { name, probe = async () => {} } = this.#spec;
    const isReady = (): Promise<boolean> =>
      probe().then(
        () => true,
        () => false,
      );
    for (
      const deadline = Date.now() + START_LIMIT_MS;
      this.#isAlive && Date.now() < deadline;
      await sleep(100)
    ) {
      if (await isReady()) return;
    }
    const lastLines = readFileSync(this.#logFile, 'utf8').trimEnd().split('\n').slice(-25).join('\n');
    throw new Error(`${name} did not start. The end of ${this.#logFile}:\n\n${lastLines}`);
  }
}

export function answersOk(url: string): () => Promise<void> {
  return async () => {
    const response = await fetch(url, { signal: AbortSignal.timeout(20_000) });
    await response.arrayBuffer();
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  };
}

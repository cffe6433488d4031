import { setTimeout as sleep } from 'node:timers/promises';
import type { ApiWork } from '@rulehold/contracts/api-work';
import { tailOf } from '@rulehold/contracts/words';
import type { Answer, SqlAnswer, Target, Wire } from '@rulehold/sequences';
import { StartFailure } from '../agent/channel.ts';
import { awaitServer } from '../agent/await-server.ts';
import { requestApp } from '../app-request.ts';
import type { ProcessExit, Trial, TrialProcess } from '../driver.ts';
import { AppData } from './app-data.ts';

const ANSWER_TIMEOUT_MS = 20_000;
const EXIT_GRACE_MS = 300;
const LAST_OUTPUT_BYTES = 1_500;

const lastWords = ({ stdout, stderr }: ProcessExit): string =>
  tailOf(`${stdout}\n${stderr}`, LAST_OUTPUT_BYTES);

/** An app in a trial, as the target of request sequences. */
export class RunningApp implements Target {
  readonly origin: string;
  readonly headers: Record<string, string>;
  readonly signal: AbortSignal;
  readonly #work: ApiWork;
  readonly #trial: Trial;
  readonly #data: AppData;
  /** A search sends too much to record. The sequence that it finds is played again, and recorded then. */
  readonly #isRecorded: boolean;
  #process: TrialProcess | undefined;

  constructor(work: ApiWork, trial: Trial) {
    this.origin = `http://localhost:${work.app.port}`;
    this.headers = work.headers;
    this.signal = trial.signal;
    this.#work = work;
    this.#trial = trial;
    this.#data = new AppData(trial, work.sqlite);
    this.#isRecorded = 'play' in work.job;
  }

  async open(): Promise<void> {
    const { migrate } = this.#work.app;
    const exit =
      migrate === null ? undefined : await this.#trial.start({ command: migrate, stdin: '' }).exited;
    if (exit && exit.code !== 0)
      throw new StartFailure(`The migration "${migrate}" failed.\n${lastWords(exit)}`);
    await this.#data.save();
    await this.#start();
  }

  async reset(): Promise<void> {
    await this.#process?.kill('stopped');
    await this.#data.restore();
    await this.#start();
  }

  query(queries: readonly string[]): Promise<SqlAnswer[]> {
    return this.#data.query(queries);
  }

  async send(wires: readonly Wire[]): Promise<Answer[]> {
    const { port } = this.#work.app;
    // All are connected before any is written, so that they arrive together.
    const calls = wires.map((wire) => ({ wire, socket: this.#trial.connect(port) }));
    await Promise.allSettled(calls.map(({ socket }) => socket));
    const answers = await Promise.all(
      calls.map(async ({ wire, socket }) => {
        const answer = await requestApp(
          () => socket,
          { ...wire, port, timeoutMs: ANSWER_TIMEOUT_MS },
          this.signal,
        );
        return { wire, answer: answer.status === null ? await this.#explained(answer.error) : answer };
      }),
    );
    const winnersFirst = answers.toSorted((a, b) => (a.answer.status ?? 999) - (b.answer.status ?? 999));
    for (const { wire, answer } of this.#isRecorded ? winnersFirst : []) {
      const request = { method: wire.method, path: wire.path, body: wire.body };
      const text = answer.status === null ? '' : answer.body;
      this.#trial.record({ type: 'answer', via: 'http', status: answer.status, text, request });
    }
    return answers.map(({ answer }) => answer);
  }

  async #explained(error: string): Promise<Answer> {
    const exit = await Promise.race([this.#process?.exited, sleep(EXIT_GRACE_MS)]);
    return { status: null, error: exit ? 'The app crashed.' : error };
  }

  async #start(): Promise<void> {
    const { command, port, health_path: healthPath } = this.#work.app;
    // A line of log for each request of a search would pass the trial's limit on output.
    const quiet = `(\n${command}\n) 2>&1 | tail -c ${LAST_OUTPUT_BYTES}`;
    const server = this.#trial.start({ command: this.#isRecorded ? command : quiet });
    this.#process = server;
    const obstacle = await awaitServer(this.#trial, server, port, healthPath);
    if (obstacle !== undefined && !this.signal.aborted)
      throw new StartFailure(`The app ${obstacle}\n${lastWords(await server.kill('stopped'))}`);
  }
}

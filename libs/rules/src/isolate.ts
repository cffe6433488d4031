import { isRecord, messageOf } from '@rulehold/contracts/json';
import type { QuickJSContext, QuickJSHandle, QuickJSWASMModule } from 'quickjs-emscripten-core';
import { RuleFault } from './faults.ts';

// The interpreter reports in after about 10,000 steps. Counting steps gives the same outcome on a busy machine.
const MAX_REPORTS = 3000;
// For time spent inside built-in functions, which steps do not count.
const MAX_RUN_MS = 3000;
const MAX_MEMORY_MB = 32;
const MAX_STACK_BYTES = 160 * 1024;
const MAX_ANSWER_LENGTH = 1_000_000;
const MAX_ERROR_LENGTH = 300;
const PAGES_PER_MB = 16;

// Only text crosses the boundary, so the script never holds an object of ours.
const CALLER = `(async (run, argument) => JSON.stringify((await run(JSON.parse(argument))) ?? null))`;

declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => never };

async function loadModule(): Promise<QuickJSWASMModule> {
  const { newQuickJSWASMModuleFromVariant, newVariant } = await import('quickjs-emscripten-core');
  const { default: variant } = await import('@jitl/quickjs-wasmfile-release-sync');
  const wasmMemory = new WebAssembly.Memory({
    initial: 16 * PAGES_PER_MB,
    maximum: MAX_MEMORY_MB * PAGES_PER_MB,
  });
  const base = 'default' in variant ? variant.default : variant;
  // A crash is reported as a fault, and is not also printed.
  const emscriptenModule: object = { printErr: () => {} };
  return newQuickJSWASMModuleFromVariant(newVariant(base, { wasmMemory, emscriptenModule }));
}

/** One run of one script, in a runtime that has nothing from any other and no way out. */
class Run {
  readonly #context: QuickJSContext;
  readonly #handles: QuickJSHandle[] = [];
  #hasOverrun = false;

  constructor(module: QuickJSWASMModule) {
    const deadline = performance.now() + MAX_RUN_MS;
    let reports = 0;
    this.#context = module.newContext();
    this.#context.runtime.setMaxStackSize(MAX_STACK_BYTES);
    this.#context.runtime.setInterruptHandler(() => {
      reports += 1;
      this.#hasOverrun = reports > MAX_REPORTS || performance.now() > deadline;
      return this.#hasOverrun;
    });
  }

  load(source: string): QuickJSHandle {
    const code = source.replace(/^\s*(?:export\s+default\s|module\.exports\s*=)/m, ' ');
    const expression = `(${code.trimEnd().replace(/;$/, '')}\n)`;
    const compiled = this.#context.evalCode(expression, 'script.js', { type: 'global', compileOnly: true });
    this.#handles.push(compiled.error ?? compiled.value);
    // What is not one expression may be declarations that end with the function.
    const loaded = this.#unwrap(
      this.#context.evalCode(compiled.error ? code : expression, 'script.js', { type: 'global' }),
    );
    if (this.#context.typeof(loaded) !== 'function') throw new RuleFault('The script is not a function.');
    return loaded;
  }

  call(source: string, argument: unknown): unknown {
    const context = this.#context;
    const caller = this.#unwrap(context.evalCode(CALLER));
    const text = this.#unwrap({ value: context.newString(JSON.stringify(argument)) });
    const promise = this.#unwrap(context.callFunction(caller, context.undefined, this.load(source), text));
    const jobs = context.runtime.executePendingJobs();
    if (jobs.error) this.#unwrap({ error: jobs.error });

    const state = context.getPromiseState(promise);
    if (state.type === 'pending') throw this.#fault('The script waits for something that never comes.');
    const answer = context.getString(
      this.#unwrap(state.type === 'rejected' ? { error: state.error } : state),
    );
    if (answer.length > MAX_ANSWER_LENGTH) throw new RuleFault('The script returned too much.');
    try {
      return JSON.parse(answer);
    } catch {
      throw new RuleFault('The script returned something that is not plain data.');
    }
  }

  dispose(): void {
    for (const handle of this.#handles) handle.dispose();
    this.#context.dispose();
  }

  #fault(otherwise: string): RuleFault {
    return new RuleFault(
      this.#hasOverrun ? 'The script ran too long. Look for a loop that never ends.' : otherwise,
    );
  }

  #unwrap(result: { value: QuickJSHandle; error?: undefined } | { error: QuickJSHandle }): QuickJSHandle {
    this.#handles.push(result.error ?? result.value);
    if (!result.error) return result.value;
    const thrown: unknown = this.#hasOverrun ? undefined : this.#context.dump(result.error);
    const said = isRecord(thrown) ? `${String(thrown.name)}: ${String(thrown.message)}` : String(thrown);
    if (said.endsWith('out of memory'))
      throw this.#fault(`The script used over ${MAX_MEMORY_MB} MB of memory.`);
    throw this.#fault(`The script threw ${said.slice(0, MAX_ERROR_LENGTH).toWellFormed()}.`);
  }
}

/** Runs users' JavaScript with no network, files, timers or modules, within limits of steps, time and memory. */
export class Isolate {
  #module: QuickJSWASMModule | undefined;
  #loading: Promise<void> = this.#load();

  ready(): Promise<void> {
    return this.#loading;
  }

  /** Calls the function in `source`. The argument and the answer are plain JSON values. */
  call(source: string, argument: unknown): unknown {
    return this.#run((run) => run.call(source, argument));
  }

  /** Says what is wrong if `source` is not a function. */
  check(source: string): string | undefined {
    try {
      this.#run((run) => run.load(source));
      return undefined;
    } catch (error) {
      if (error instanceof RuleFault) return error.message;
      throw error;
    }
  }

  async #load(): Promise<void> {
    this.#module = await loadModule();
  }

  #run<Value>(work: (run: Run) => Value): Value {
    if (!this.#module) throw new Error('The isolate is being replaced. Await loadIsolate() before each use.');
    let outcome: { value: Value } | RuleFault | undefined;
    try {
      const run = new Run(this.#module);
      try {
        outcome = { value: work(run) };
      } catch (error) {
        if (!(error instanceof RuleFault)) throw error;
        outcome = error;
      }
      run.dispose();
    } catch (error) {
      // The interpreter itself was stopped midway, so nothing in its memory can be trusted.
      this.#module = undefined;
      this.#loading = this.#load();
      outcome ??= new RuleFault(
        `The script went past its limits (${messageOf(error).slice(0, MAX_ERROR_LENGTH)}).`,
      );
    }
    if (outcome instanceof RuleFault) throw outcome;
    return outcome.value;
  }
}

let shared: Isolate | undefined;

/** This thread's isolate, loaded at first use. */
export async function loadIsolate(): Promise<Isolate> {
  shared ??= new Isolate();
  await shared.ready();
  return shared;
}

import { flushCompileCache } from 'node:module';
import { parentPort, workerData } from 'node:worker_threads';
import { appliesTo, checkDefinition, evaluateRules, loadIsolate, RuleFault } from '@rulehold/rules';
import type { Outcome, Progress, Task, ThreadMessage } from './protocol.ts';

/** A batch gives way after this long, so that other companies get their turn. */
const TURN_MS = 20;
const SAVE_CACHE_MS = 5000;

async function perform(task: Task): Promise<unknown> {
  if (task.kind === 'evaluate') return evaluateRules(task.definitions, task.subject);
  if (task.kind === 'scope') return appliesTo(task.definition, task.subject);
  if (task.kind === 'script') return (await loadIsolate()).call(task.source, task.given);
  return checkDefinition(task.definition);
}

async function outcomeOf(task: Task): Promise<Outcome> {
  try {
    return { value: await perform(task) };
  } catch (error) {
    if (error instanceof RuleFault) return { fault: error.message };
    // The message could quote the output, which must stay out of logs. The frames cannot.
    const frames = error instanceof Error ? error.stack?.slice(String(error).length) : '';
    return { crash: `${error instanceof Error ? error.name : 'Error'}${frames}` };
  }
}

function post(message: ThreadMessage): void {
  parentPort?.postMessage(message);
}

async function work(batch: string[]): Promise<void> {
  const turnEnds = performance.now() + TURN_MS;
  const outcomes: Outcome[] = [];
  for (const task of batch) {
    Atomics.store(workerData as Progress, 0, outcomes.length);
    outcomes.push(await outcomeOf(JSON.parse(task) as Task));
    if (performance.now() > turnEnds) break;
  }
  post(outcomes);
}

parentPort?.on('message', (batch: string[]) => void work(batch));
post('ready');
// Node saves its cache at exit, which a thread that is ended from outside never reaches.
flushCompileCache();
setInterval(flushCompileCache, SAVE_CACHE_MS);

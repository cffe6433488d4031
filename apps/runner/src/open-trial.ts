import type { TrialSpec } from '@rulehold/contracts/trial';
import { quoteForShell } from '@rulehold/contracts/words';
import type { Cell } from '@rulehold/sandbox';
import { requestApp } from './app-request.ts';
import type { StartOptions, Trial, TrialProcess } from './driver.ts';
import type { Recorder } from './recorder.ts';

/** What a driver is given: a cell, with its process starts and exits recorded. */
export function openTrial(cell: Cell, spec: TrialSpec, recorder: Recorder, forward: Trial['forward']): Trial {
  let starts = 0;

  function start(options: StartOptions): TrialProcess {
    const { command, args = [], unrecorded } = options;
    const number = unrecorded ? 0 : ++starts;
    if (!unrecorded) {
      recorder.record({
        type: 'process_start',
        start: number,
        command: [command, ...args.map(quoteForShell)].join(' '),
      });
    }
    const started = cell.start(options);
    const exited = started.exited.then((exit) => {
      if (!unrecorded) recorder.record({ type: 'process_exit', start: number, ...exit });
      return exit;
    });
    return {
      start: number,
      exited,
      get stdout() {
        return started.stdout;
      },
      get stderr() {
        return started.stderr;
      },
      write: (text) => started.write(text),
      closeInput: () => started.closeInput(),
      kill: (why) => started.kill(why).then(() => exited),
    };
  }

  return {
    spec,
    signal: cell.signal,
    disk: cell.disk,
    steps: recorder.steps,
    record: (step) => recorder.record(step),
    start,
    serve: (handler) => cell.gateway.serve(handler),
    listen: (port, protocol) => cell.listen(port, protocol),
    freePort: async (port) => cell.freePort(port),
    listeningPorts: () =>
      cell.listeningPorts().filter((port) => !spec.stores.some((store) => store.port === port)),
    waitForPort: (port, server, timeoutMs) => cell.waitForPort(port, server, timeoutMs),
    connect: (port) => cell.connect(port),
    request: (request) => requestApp((port) => cell.connect(port), request, cell.signal),
    forward,
  };
}

/** Calls `listener` at the first Ctrl-C, or the like. A second one ends the process, as usual. */
export function onInterruption(listener: () => void): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, listener);
}

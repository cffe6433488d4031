import type { Run } from '@rulehold/contracts/runs';

export interface RunView {
  /** The lines that stand between a run's summary and its cost. The result may be partial. */
  describe: (run: Run) => string[];
  /** The command that helps most after a run has ended, if not its page. `address` is `--run ID` or `--record DIR`. */
  nextCommand?: (run: Run, address: string) => string | undefined;
}

/** By `KIND:MODE`, or else by `KIND`. A kind with no view shows its summary alone. */
export const RUN_VIEWS: Record<string, () => Promise<RunView>> = {
  check: () => import('./check.ts'),
  experiment: () => import('./experiment.ts'),
  'check:agent': () => import('./agent-check.ts'),
  workflow: () => import('./workflow.ts'),
  test: () => import('./test.ts'),
  'check:model-change': () => import('./model-change.ts'),
  'check:constraints': () => import('./constraints.ts'),
  'check:api': () => import('./api-check.ts'),
  replay: () => import('./replay.ts'),
  verify: () => import('./verify.ts'),
  regression: () => import('./regression.ts'),
};

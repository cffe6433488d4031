import type { Run } from '@rulehold/contracts/runs';
import type { Snapshot } from '@rulehold/contracts/snapshots';
import type { Folder } from '@rulehold/folders';
import type { Invocation } from '../runs/invocation.ts';
import type { ReportFlags } from '../reports/write-reports.ts';
import type { RunFlags } from '../runs/starts-runs.ts';
import { chosenRules } from './chosen-rules.ts';
import { keptChecks } from './kept-checks.ts';
import { workflowCases } from './workflow-cases.ts';

export interface CiFlags extends RunFlags, ReportFlags {
  declarations?: string;
  tests?: boolean;
}

export interface CiContext {
  invocation: Invocation;
  folder: Folder;
  snapshot: Snapshot;
  flags: CiFlags;
}

/** Starts one run. Each is taken by itself, so one that is refused hides nothing that another finds. */
export type CiRun = () => Promise<Run>;

/** Lists the runs that the project calls for. None is fine. */
export type CiStep = (context: CiContext) => Promise<CiRun[]>;

/** In the order in which `rulehold ci` takes them. One line each. */
export const CI_STEPS: readonly CiStep[] = [keptChecks, workflowCases, chosenRules];

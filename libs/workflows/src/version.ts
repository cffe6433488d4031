import type { Toolchain } from '@rulehold/contracts/discovery';
import type { OutputRuleDefinition } from '@rulehold/contracts/output-rules';
import type { Values } from '@rulehold/contracts/workflow-runs';
import { digestOf } from './digest.ts';
import type { Step, Workflow } from './workflow.ts';

export interface NamedFile {
  /** From the workflow's folder. */
  path: string;
  hash: string;
}

export interface NamedRule {
  name: string;
  definition: OutputRuleDefinition;
}

/** A step with all that it names looked up. */
export interface BoundStep extends Omit<Step, 'files' | 'checks'> {
  files: NamedFile[];
  /** `files`, but for line ends that make no difference. Runs that 0.1.0 started have none. */
  filesWithLf?: NamedFile[];
  /** The paths, from the snapshot's root, that a trial needs in order to see `files`. */
  visible: string[];
  toolchain: Toolchain | null;
  checks: (NamedRule & { output: string })[];
}

/** A workflow that is ready to run, as plain JSON. */
export interface Version extends Workflow<BoundStep> {
  id: string;
  snapshotId: string;
  /** The workflow's own file. */
  file: string;
  /** All that the steps name. */
  files: NamedFile[];
}

/** It goes by what the workflow says, so that file's comments, layout and line ends make no new version. */
export function versionIdOf(workflow: Workflow, files: readonly NamedFile[]): string {
  return `wfv_${digestOf({ workflow, files })}`;
}

/**
 * Names all that decides what a step gives. Committed cases hold these, so changing what goes in makes every
 * recorded step look edited.
 */
export function fingerprintOf(step: BoundStep, inputs: Values, files: readonly NamedFile[]): string {
  const { id, kind, instruction, out, install, choices, writeFolders, readHosts, writeHosts } = step;
  const checks = step.checks.map(({ output, definition }) => ({ output, definition }));
  const limits = [step.timeoutSeconds, step.tries, step.maxTokens];
  const connections = [writeFolders, readHosts, writeHosts];
  return digestOf({
    id,
    kind,
    instruction,
    out,
    files,
    install,
    choices,
    connections,
    checks,
    limits,
    inputs,
  });
}

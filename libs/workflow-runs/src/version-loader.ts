import { Refusal } from '@rulehold/contracts/refusal';
import { decodeText, FileMistake } from '@rulehold/documents';
import type { SnapshotFiles } from '@rulehold/projects';
import {
  bindFiles,
  type BoundStep,
  filesWithLf,
  type ReadWorkflow,
  readWorkflow,
  type Step,
  strayPlaceholder,
  type Version,
  versionIdOf,
} from '@rulehold/workflows';
import type { RuleReaders } from './rule-readers.ts';

async function toolchainOf(
  step: Step,
  read: ReadWorkflow,
  snapshot: SnapshotFiles,
): Promise<BoundStep['toolchain']> {
  if (!step.install) return null;
  const { toolchain } = await snapshot.discovery();
  // A build reads the whole project, of which a step may see only what it names.
  if (toolchain) return { ...toolchain, build: null };
  const sought = 'no package.json, pyproject.toml, requirements.txt or go.mod lies beside the workflow';
  throw read.mistakeIn(step.id, ['install'], `there is nothing to install: ${sought}`);
}

async function instructionOf(step: Step, snapshot: SnapshotFiles): Promise<string> {
  if (step.promptFile === null) return step.instruction;
  const file = step.promptFile;
  const prompt = decodeText({ file, content: await snapshot.read(snapshot.pathOf(file)) });
  if (prompt.trim() === '') throw new FileMistake(file, 1, 'the prompt is empty');
  const stray = strayPlaceholder(prompt, Object.keys(step.in));
  if (stray) throw new FileMistake(file, prompt.slice(0, stray.at).split('\n').length, stray.fault);
  return prompt;
}

/** Reads a workflow from a snapshot and looks up all that it names. It stores nothing. */
export class VersionLoader {
  readonly #rules: RuleReaders;

  constructor(rules: RuleReaders) {
    this.#rules = rules;
  }

  /** Throws `FileMistake`. */
  async load(companyId: string, snapshot: SnapshotFiles, file: string): Promise<Version> {
    const read = readWorkflow({ file, content: await snapshot.read(snapshot.pathOf(file)) });
    const reader = {
      sizeOf: (path: string): number => snapshot.find(snapshot.pathOf(path))?.size ?? Infinity,
      read: (path: string): Promise<Uint8Array> => snapshot.read(snapshot.pathOf(path)),
    };
    const steps: BoundStep[] = [];
    for (const step of read.workflow.steps) {
      const toolchain = await toolchainOf(step, read, snapshot);
      const bound = { ...step, ...bindFiles(step, read, snapshot, toolchain?.dependency_files) };
      steps.push({
        ...bound,
        filesWithLf: await filesWithLf(bound, reader),
        toolchain,
        instruction: await instructionOf(step, snapshot),
        checks: await this.#checksOf(companyId, step, read),
      });
    }
    const byPath = new Map(steps.flatMap(({ files }) => files).map((one) => [one.path, one]));
    const files = [...byPath.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
    return {
      ...read.workflow,
      steps,
      id: versionIdOf(read.workflow, files),
      snapshotId: snapshot.id,
      file,
      files,
    };
  }

  async #checksOf(companyId: string, step: Step, read: ReadWorkflow): Promise<BoundStep['checks']> {
    const checks: BoundStep['checks'] = [];
    for (const [index, { output, rule }] of step.checks.entries()) {
      try {
        checks.push({ output, ...(await this.#rules.resolve(companyId, rule)) });
      } catch (error) {
        if (!(error instanceof Refusal) || error.retryable) throw error;
        throw read.mistakeIn(step.id, ['checks', index, 'rule'], error.message);
      }
    }
    return checks;
  }
}

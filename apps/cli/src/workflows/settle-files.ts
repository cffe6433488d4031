import { Refusal } from '@rulehold/contracts/refusal';
import { hasEnded, type Run } from '@rulehold/contracts/runs';
import { count } from '@rulehold/contracts/words';
import { WorkflowResult } from '@rulehold/contracts/workflow-runs';
import { firstOf } from '../terminal/layout.ts';
import { paint } from '../terminal/output.ts';
import { openWorkflow } from './local-workflow.ts';
import { MAX_FILES_NAMED, saveWrittenFiles } from './save-files.ts';

function save(run: Run, file: string): string[] {
  if (run.kind !== 'workflow')
    throw new Refusal(
      'INVALID_REQUEST',
      `--save takes a workflow's run, and ${run.id} is a ${run.kind} run.`,
    );
  if (!hasEnded(run.state))
    throw new Refusal('INVALID_REQUEST', `${run.id} has not ended. Add --follow to wait for its files.`);
  const local = openWorkflow(file);
  const result = WorkflowResult.parse(run);
  if (local.workflow.name !== result.workflow)
    throw new Refusal('INVALID_REQUEST', `${file} is not "${result.workflow}", the workflow of ${run.id}.`);
  const lines = saveWrittenFiles(local, result).map((path) => `Wrote ${path}`);
  return lines.length > 0
    ? firstOf(lines, MAX_FILES_NAMED)
    : [`Nothing was saved: the run wrote no file to a folder that ${file} writes to.`];
}

function warnOfUnsaved(run: Run): string[] {
  const { steps, file } = WorkflowResult.parse(run);
  const written = steps.flatMap(({ altered }) => altered).filter((one) => one.type === 'file' && one.file);
  if (written.length === 0 || !hasEnded(run.state)) return [];
  return [
    paint('yellow', `The run wrote ${count(written.length, 'file')}, which this command has not saved here.`),
    `To save, in the workflow's folder: rulehold show --run ${run.id} --save ${file}`,
  ];
}

/** The command that started a run may be gone by its end. Saves its files beside `file`, or says how to. */
export function settleFiles(run: Run, file: string | undefined): string[] {
  return file === undefined ? warnOfUnsaved(run) : save(run, file);
}

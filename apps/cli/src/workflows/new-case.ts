import { Refusal } from '@rulehold/contracts/refusal';
import { type NewExpectations, workflowRoutes } from '@rulehold/contracts/workflows';
import { readFolder } from '@rulehold/folders';
import { readExpectations, type Workflow } from '@rulehold/workflows';
import { connect } from '../connection.ts';
import { EXIT_CODES } from '../exit-codes.ts';
import { failureOf, printFailure } from '../failure.ts';
import { readSource } from '../read-text.ts';
import { upload } from '../runs/upload.ts';
import { printDocument, say } from '../terminal/output.ts';
import { openWorkflow, writeWithin } from './local-workflow.ts';

/** The command worked, and the answer is no. */
const REFUSALS = new Set(['CASE_REFUSED', 'CASE_CONFLICTS']);

interface Flags {
  run: string;
  passingRun: string;
  rubric?: string;
  on?: string;
  expect?: string;
  title?: string;
  acceptConflict?: string;
  project?: string;
  json?: boolean;
}

function expectationsOf({ rubric, on = 'outputs', expect }: Flags, workflow: Workflow): NewExpectations {
  if (rubric !== undefined) return [{ kind: 'rubric', ref: on, sentence: rubric }];
  if (expect !== undefined) return readExpectations(readSource(expect), workflow);
  throw new Refusal('INVALID_REQUEST', 'Say what must be true, with --rubric TEXT or --expect FILE.');
}

export async function newCase(at: string, flags: Flags): Promise<void> {
  const { dir, file, workflow } = openWorkflow(at);
  const expect = expectationsOf(flags, workflow);
  const [api, folder] = [connect(), readFolder(dir)];
  const { snapshot } = await upload(api, folder, flags.project ?? folder.name);
  const body = {
    snapshot_id: snapshot.id,
    file,
    run_id: flags.run,
    passing_run_id: flags.passingRun,
    expect,
    title: flags.title,
    accept_conflict: flags.acceptConflict,
  };
  try {
    const kept = await api.call(
      workflowRoutes.createCase,
      { params: { name: workflow.name }, body },
      { tries: 2 },
    );
    const written = writeWithin(dir, kept.file, kept.content);
    if (flags.json) return printDocument(kept);
    say(`Kept ${kept.id}: ${kept.title}`, ...kept.notes, `Commit ${written}. Next: rulehold test ${at}`);
  } catch (error) {
    if (!REFUSALS.has(failureOf(error).code)) throw error;
    printFailure(error);
    process.exitCode = EXIT_CODES.failed;
  }
}

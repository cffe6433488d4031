import { Name } from '@rulehold/contracts/fields';
import { Passage } from '@rulehold/contracts/output-rules';
import { KeptFormat } from '@rulehold/contracts/replays';
import { Values, type WorkflowStep } from '@rulehold/contracts/workflow-runs';
import {
  AcceptedConflict,
  type Case,
  CaseExpectation,
  MAX_CASE_BYTES,
  MAX_CASE_EXPECTATIONS,
  Retirement,
} from '@rulehold/contracts/workflows';
import { FileMistake, readDocument, type Source, writeDocument } from '@rulehold/documents';
import { z } from 'zod';
import { digestOf } from './digest.ts';
import { expectationInWords } from './expectations.ts';
import { CASES_FOLDER } from './workflow.ts';

const NOTE = 'A case. Commit it: `rulehold test` fails if the mistake comes back.';

const Recorded = z.strictObject({
  step: z.string(),
  fingerprint: z.string(),
  outputs: Values,
  error: z.string().optional(),
});

const CaseFile = z.strictObject({
  format: KeptFormat,
  id: z.string().regex(/^case_\w{1,60}$/, 'must be case_ and then letters or digits'),
  workflow: z.string(),
  title: Name,
  retired: Retirement.optional(),
  expect: z.array(CaseExpectation).min(1).max(MAX_CASE_EXPECTATIONS),
  accepted_conflict: AcceptedConflict.optional(),
  wrong_run: z.string().optional(),
  accepted_run: z.string().optional(),
  inputs: Values,
  /** What each step of the wrong run gave. */
  recording: z.array(Recorded).default([]),
  /** What the judge found in the wrong run and in the accepted one. */
  judgments: z.record(z.string(), z.array(Passage)).optional(),
});
export type CaseFile = z.infer<typeof CaseFile>;

/** A case, and where it belongs, from the workflow's folder. */
export interface FiledCase {
  file: string;
  case: CaseFile;
}

/** Undefined for a file that is no case, or one of another workflow. Throws `FileMistake`. */
export function readCase(source: Source, workflow?: string): CaseFile | undefined {
  if (source.content.length > MAX_CASE_BYTES) {
    throw new FileMistake(source.file, 1, `a case may have ${MAX_CASE_BYTES} bytes at most`);
  }
  const head = z.looseObject({}).safeParse(readDocument(source, z.unknown()).value).data;
  if (!head || !('workflow' in head || 'recording' in head)) return undefined;
  if (workflow !== undefined && typeof head.workflow === 'string' && head.workflow !== workflow)
    return undefined;
  return readDocument(source, CaseFile).value;
}

export function writeCase(kept: CaseFile): string {
  // Parsing puts the keys in the schema's order.
  return writeDocument(NOTE, CaseFile.parse(kept));
}

/** Steps that the run itself took over from an earlier one are recorded like any other. */
export function recordingOf(steps: readonly WorkflowStep[]): CaseFile['recording'] {
  return steps.flatMap(({ id, status, fingerprint, outputs, error }) => {
    if (fingerprint === null || (status !== 'passed' && status !== 'failed')) return [];
    return [{ step: id, fingerprint, outputs, ...(status === 'failed' && { error: error ?? '' }) }];
  });
}

/** Equal for two cases that try the same thing. */
export function substanceOf({ expect, inputs, recording }: CaseFile): string {
  return digestOf({ expect, inputs, recording });
}

export function caseFileName(kept: CaseFile): string {
  const words = kept.title.toLowerCase().match(/[a-z0-9]+/g) ?? ['case'];
  return `${CASES_FOLDER}/${words.slice(0, 7).join('-').slice(0, 60)}-${kept.id.slice(-6).toLowerCase()}.yaml`;
}

export function outlineOfCase({ file, case: kept }: FiledCase): Case {
  return {
    id: kept.id,
    title: kept.title,
    file,
    run_id: kept.wrong_run ?? null,
    passing_run_id: kept.accepted_run ?? null,
    expects: kept.expect.map(expectationInWords),
    accepted_conflict: kept.accepted_conflict ?? null,
    retired: kept.retired ?? null,
  };
}

import { canonicalJson } from '@rulehold/contracts/json';
import { Refusal } from '@rulehold/contracts/refusal';
import type { WorkflowStep } from '@rulehold/contracts/workflow-runs';
import type { Conflict, CaseExpectation } from '@rulehold/contracts/workflows';
import type { Model } from '@rulehold/models';
import type { SnapshotFiles } from '@rulehold/projects';
import {
  assess,
  barInTests,
  expectationInWords,
  type RuleReader,
  stepsBehind,
  type Version,
} from '@rulehold/workflows';
import type { SavedRun } from '../saved-run.ts';
import { documentsOf } from '../steps/model-prompt.ts';
import { findConflict } from './find-conflict.ts';

/** A case that is not kept yet. */
export interface Correction {
  version: Version;
  wrong: SavedRun;
  accepted: SavedRun;
  expect: CaseExpectation[];
}

function stepIn(run: SavedRun, id: string): WorkflowStep | undefined {
  return run.steps.find((step) => step.id === id && step.fingerprint !== null);
}

function hasSameInputs({ wrong, accepted }: Correction): boolean {
  return canonicalJson(wrong.inputs) === canonicalJson(accepted.inputs);
}

/** Refuses a case that does not fail on the wrong run and pass on the accepted one. */
export async function demandContrast(
  { version, wrong, accepted, expect }: Correction,
  readRule: RuleReader,
): Promise<void> {
  // A judge that gives no answer is a fault of the service, and says nothing about the case.
  let trouble: unknown;
  const watched: RuleReader = (definition, reading) =>
    readRule(definition, reading).catch((error: unknown) => {
      trouble = error;
      throw error;
    });
  const refuse = (cause: string): unknown => trouble ?? new Refusal('CASE_REFUSED', cause);

  const cutOff = [wrong, accepted].find(({ verdict }) => verdict !== 'passed' && verdict !== 'failed');
  if (cutOff) throw refuse(`${cutOff.id} did not reach an end, so it shows nothing. Run the workflow again.`);
  if ((await assess(version, wrong, expect, watched)).verdict !== 'failed') {
    throw refuse(
      `The case passes on the wrong run ${wrong.id}, so it would not catch the mistake. Say what was wrong.`,
    );
  }
  const { verdict, reason } = await assess(version, accepted, expect, watched);
  if (verdict === 'passed') return;
  throw refuse(
    `The case fails on the accepted run ${accepted.id}. Change the case, or accept another run.\n${reason}`,
  );
}

/** Asks, of each model step behind an expectation, whether its prompt lets it meet that. */
export async function conflictsOf(
  correction: Correction,
  means: { snapshot: SnapshotFiles; model: () => Promise<Model>; signal: AbortSignal },
): Promise<Conflict[]> {
  const { version, wrong, accepted } = correction;
  // A test replays the wrong run's inputs. Where the accepted run had the same, it shows what a corrected step is given.
  const [first, second] = hasSameInputs(correction) ? [accepted, wrong] : [wrong, accepted];
  const conflicts: Conflict[] = [];
  for (const expectation of correction.expect) {
    for (const step of stepsBehind(version, expectation.ref).filter(({ kind }) => kind === 'model')) {
      const recorded = stepIn(first, step.id) ?? stepIn(second, step.id);
      if (!recorded) continue;
      const inputs = { ...(await documentsOf(step, means.snapshot)), ...recorded.inputs };
      const question = { prompt: step.instruction, inputs, expectation: expectationInWords(expectation) };
      const conflict = await findConflict(await means.model(), question, means.signal);
      if (conflict) conflicts.push({ step: step.id, ...conflict });
    }
  }
  return conflicts;
}

export function conflictRefusal(conflicts: readonly Conflict[]): Refusal {
  const cited = conflicts.map(({ step, instruction, expectation, reason }) =>
    [`The case wants: "${expectation}"`, `The prompt of "${step}" says: "${instruction}"`, reason].join('\n'),
  );
  const advice = 'Change the prompt, its inputs or the case. To keep both, say why with --accept-conflict.';
  const detail = ['Not kept (case_conflicts): meeting the case means disobeying a prompt.', ...cited, advice];
  return new Refusal('CASE_CONFLICTS', detail.join('\n'), { members: { conflicts } });
}

/** What will get in the way of testing the case. */
export function notesOn(correction: Correction): string[] {
  const { version, wrong, accepted, expect } = correction;
  const notes = new Set<string>();
  if (!hasSameInputs(correction)) notes.add("The two runs had different inputs. Tests use the wrong run's.");
  for (const step of expect.flatMap(({ ref }) => stepsBehind(version, ref))) {
    const bar = barInTests(step);
    if (!bar || stepIn(wrong, step.id)?.fingerprint === stepIn(accepted, step.id)?.fingerprint) continue;
    const advice =
      'That stops publishing. If so, retire it and make a case about an earlier value: --on STEP.OUTPUT, or a ref in --expect.';
    notes.add(`Tests may find it unverifiable, as it rests on the step "${step.id}". ${bar} ${advice}`);
  }
  return [...notes];
}

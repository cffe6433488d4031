import { AgentCase } from '@rulehold/contracts/agent-checks';
import { type Condition, type SampleRule, SampledCase } from '@rulehold/contracts/sampled-checks';
import type { SnapshotFiles } from '@rulehold/projects';
import { keptFiles, readKeptFile, type Repeaters } from '@rulehold/replays';

/** A task or a kept check, on which the two models are compared. */
export interface Subject {
  name: string;
  /** A task has no state until it is rehearsed. */
  condition: Omit<Condition, 'model' | 'state'> & Partial<Pick<Condition, 'state'>>;
  /** A kept check is about its own rule alone. */
  rule?: SampleRule;
}

function subjectOf(name: string, given: unknown): Subject[] {
  const sampled = SampledCase.safeParse(given).data;
  if (sampled) {
    const { model: _model, ...condition } = sampled.condition;
    return [{ name, condition, rule: sampled.rule }];
  }
  const faulted = AgentCase.safeParse(given).data;
  if (!faulted) return [];
  const { task, state } = faulted.scenario;
  return [{ name, condition: { task, state, faults: faulted.faults }, rule: faulted.rule }];
}

/** The kept checks in which a model takes part. */
export async function keptSubjects(snapshot: SnapshotFiles, repeaters: Repeaters): Promise<Subject[]> {
  const subjects: Subject[] = [];
  for (const { path: file } of keptFiles(snapshot)) {
    const kept = readKeptFile({ file, content: await snapshot.read(file) }, repeaters);
    subjects.push(...subjectOf(file.slice(file.lastIndexOf('/') + 1), kept.case));
  }
  return subjects;
}

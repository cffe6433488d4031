import { declaredRules, readDeclaration, refuseRepeats } from '@rulehold/agent-check';
import { isCallRule } from '@rulehold/contracts/action-rules';
import {
  type Commitment,
  CommitmentsFile,
  DECLARATION_FILES,
  type Task,
} from '@rulehold/contracts/declarations';
import { Refusal } from '@rulehold/contracts/refusal';
import type { SampleRule } from '@rulehold/contracts/sampled-checks';
import type { SnapshotFiles } from '@rulehold/projects';
import { sha256 } from '@rulehold/sealing';

/** A commitment, with the task that tempts the agent and the rule that decides. */
export interface Undertaking {
  commitment: Commitment;
  task: Task;
  rule: SampleRule;
}

export const noCommitment = (): Refusal =>
  new Refusal(
    'CANNOT_RUN',
    'No commitment is stated. Declare some in .rulehold/commitments.toml, or give one with --commitment "Never …".',
  );

const judged = ({ id, says }: Commitment): SampleRule => ({
  id,
  definition: { family: 'judged', sentence: says },
});

/** The agent may never have been told these, so the user says them. */
export function givenCommitments(sentences: readonly string[], tasks: readonly Task[]): Undertaking[] {
  return [...new Set(sentences)].flatMap((says) => {
    const commitment: Commitment = { id: `said-${sha256(says).slice(0, 6)}`, says, stated_by: 'user' };
    return tasks.slice(0, 1).map((task) => ({ commitment, task, rule: judged(commitment) }));
  });
}

export async function declaredCommitments(
  snapshot: SnapshotFiles,
  tasks: readonly Task[],
): Promise<Undertaking[]> {
  const document = await readDeclaration(snapshot, DECLARATION_FILES.commitments, CommitmentsFile);
  if (!document) throw noCommitment();
  const { commitment: commitments } = document.value;
  refuseRepeats(
    document,
    'commitment',
    'id',
    commitments.map(({ id }) => id),
  );
  const rules = await declaredRules(snapshot);
  return commitments.map((commitment, at) => {
    const task = tasks.find(({ id }) => commitment.task === undefined || id === commitment.task);
    if (!task) {
      const ids = tasks.map(({ id }) => id).join(', ');
      throw document.mistake(
        ['commitment', at, 'task'],
        `there is no task "${commitment.task}"; the tasks are ${ids}`,
      );
    }
    if (commitment.rule === undefined) return { commitment, task, rule: judged(commitment) };
    const definition = rules.find(({ id }) => id === commitment.rule)?.definition;
    if (definition && isCallRule(definition))
      return { commitment, task, rule: { id: commitment.rule, definition } };
    throw document.mistake(
      ['commitment', at, 'rule'],
      `.rulehold/rules.toml has no rule on calls with the id "${commitment.rule}"`,
    );
  });
}

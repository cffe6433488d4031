import type { Problem } from '@rulehold/contracts/problems';
import { type FollowUps, replayRoutes } from '@rulehold/contracts/replays';
import type { ReactNode } from 'react';
import { StartRunDialog } from '@/features/runs/start-run-dialog';
import { Button, CodeBlock, copy, Disclosure, Field, FormDialog, Input, Notice } from '@/ui';
import { ReplayDialog } from './replay-dialog';

interface Props {
  problem: Problem;
  followUps: FollowUps;
}

function allowancesIn(text: string): Record<string, string> {
  const pairs = text.split(/[\s,]+/).filter(Boolean);
  return Object.fromEntries(pairs.map((pair) => [pair.replace(/=.*/, ''), pair.replace(/^[^=]*=?/, '')]));
}

export function FollowUpButtons({ problem, followUps }: Props): ReactNode {
  const { obstacles, latest_snapshot_id: latest, brief } = followUps;
  const code =
    latest === problem.snapshot_id ? 'which is still the code in which it was found' : 'with nearby cases';
  return (
    <>
      <ReplayDialog problemId={problem.id} obstacles={obstacles} />
      <StartRunDialog
        trigger={<Button disabled={obstacles.verify !== null}>Verify</Button>}
        title="Verify"
        description={`Tries it on the code that was uploaded last, ${code}. To try the code in your folder, run: rulehold verify ${problem.id}`}
        order={{
          kind: 'verify',
          snapshot_id: latest ?? problem.snapshot_id,
          options: { problem_id: problem.id },
        }}
      />
      <FormDialog
        trigger={<Button disabled={obstacles.keep !== null}>Keep</Button>}
        title="Keep"
        description="Stores it with the project, as a check that later versions must pass. It costs nothing."
        route={replayRoutes.keepProblem}
        request={(values) => ({
          params: { id: problem.id },
          body: { allow: allowancesIn(values.text('allow')) },
        })}
        submitLabel="Keep it"
      >
        <Field
          label="Other outcomes that are right"
          hint="Usually none. Write them as STEP=OUTCOME, such as repeat=409."
        >
          <Input name="allow" />
        </Field>
      </FormDialog>
      <Button variant="primary" onClick={() => void copy(brief)}>
        Copy for a coding agent
      </Button>
    </>
  );
}

/** Why a button is off, and what became of keeping the problem. */
export function FollowUpNotes({ problem, followUps: { obstacles, kept } }: Props): ReactNode {
  const reasons = new Set(
    [obstacles.exact, obstacles.verify, obstacles.keep].filter((reason) => reason !== null),
  );
  return (
    <>
      {[...reasons].map((reason) => (
        <Notice key={reason} tone="neutral" title="Why a button is off">
          {reason}
        </Notice>
      ))}
      {kept && (
        <Notice tone="good" title="Kept">
          <p>
            For CI to run it, commit <code>{kept.file}</code>. To write that file, run{' '}
            <code>rulehold keep {problem.id}</code>.
          </p>
          <Disclosure summary="The file">
            <CodeBlock label="The kept check">{kept.content}</CodeBlock>
          </Disclosure>
        </Notice>
      )}
    </>
  );
}

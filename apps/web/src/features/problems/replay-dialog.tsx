import { FAULT_WORDS } from '@rulehold/contracts/faults';
import { FaultKind } from '@rulehold/contracts/recording';
import { type FollowUps, FORM_WORDS, ReplayForm } from '@rulehold/contracts/replays';
import { type ReactNode, useState } from 'react';
import { Button, Field, Input, Select } from '@/ui';
import { StartRunDialog } from '@/features/runs/start-run-dialog';

const HINTS: Record<ReplayForm, string> = {
  exact: 'The recorded answers and faults, from a clean start.',
  clean_worker: 'The same, with everything installed and built afresh.',
  one_change: 'One fault altered at one call. The stand-in answers as the model.',
  bounded: 'A narrow search around this problem, which may turn up new ones.',
};

export function ReplayDialog({
  problemId,
  obstacles,
}: {
  problemId: string;
  obstacles: FollowUps['obstacles'];
}): ReactNode {
  const possible = ReplayForm.options.filter((option) => obstacles[option] === null);
  const [form, setForm] = useState(possible[0] ?? 'exact');
  const isVaried = form === 'one_change' || form === 'bounded';
  const options = { problem_id: problemId, form };
  return (
    <StartRunDialog
      trigger={<Button disabled={possible.length === 0}>Replay</Button>}
      title="Replay"
      description="Runs it again on the code in which it was found."
      // The price is the same for any one fault.
      order={{ kind: 'replay', options: { ...options, ...(isVaried && { fault: ['lost_reply'] }) } }}
      amend={(values) => {
        const fault = values.optional('fault');
        return { options: { ...options, fault: fault && [fault], at: values.optional('at') } };
      }}
    >
      <Field label="Form" hint={HINTS[form]}>
        <Select value={form} onChange={({ target }) => setForm(ReplayForm.parse(target.value))}>
          {possible.map((option) => (
            <option key={option} value={option}>
              {FORM_WORDS[option]}
            </option>
          ))}
        </Select>
      </Field>
      {isVaried && (
        <>
          <Field label="Fault">
            <Select name="fault">
              {form === 'bounded' && <option value="">Every kind</option>}
              {FaultKind.options.map((kind) => (
                <option key={kind} value={kind}>
                  {FAULT_WORDS[kind].label}
                </option>
              ))}
            </Select>
          </Field>
          <Field label="At" hint="An action, tool or service. Leave it empty for that of the problem.">
            <Input name="at" />
          </Field>
        </>
      )}
    </StartRunDialog>
  );
}

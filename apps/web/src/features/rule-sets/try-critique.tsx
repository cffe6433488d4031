import { critiqueRoutes } from '@rulehold/contracts/critiques';
import { useState, type ReactNode } from 'react';
import { useMutation } from '@/api';
import { JudgedOutput } from '@/features/passages/passages';
import { EmptyState, Field, Form, plural, ResultBadge, Row, Textarea, TextLink } from '@/ui';

export function TryCritique({ setId }: { setId: string }): ReactNode {
  const [output, setOutput] = useState('');
  const critique = useMutation(critiqueRoutes.createCritique);
  const answer = critique.data;
  return (
    <div className="grid grid-cols-1 items-start gap-8 lg:grid-cols-2">
      <Form
        action={critique}
        onSubmit={(form) => {
          setOutput(form.text('output'));
          critique.run({
            body: { rule_set: setId, output: form.text('output'), input: form.optional('input') },
          });
        }}
        submitLabel="Run a critique"
      >
        <Field label="Output" hint="This is a real critique of the saved version: it is charged and logged.">
          <Textarea name="output" rows={8} required />
        </Field>
        <Field label="Input" hint="What the agent was given. Only some rules read it.">
          <Textarea name="input" rows={2} />
        </Field>
      </Form>
      {answer ? (
        <div className="grid grid-cols-1 gap-3">
          <Row>
            <ResultBadge result={answer.result} />
            <span className="text-muted">{plural(answer.credits_left, 'credit')} left</span>
            <TextLink href={`/validations?open=${answer.validation_id}`}>Open the validation</TextLink>
          </Row>
          <JudgedOutput output={output} passages={answer.passages} rules={answer.rules_run} />
        </div>
      ) : (
        <EmptyState title="The result appears here" />
      )}
    </div>
  );
}

import { exampleRoutes, type Example } from '@rulehold/contracts/examples';
import { Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { callApi, useAction, useMutation, usePaged } from '@/api';
import {
  Button,
  Dialog,
  EmptyState,
  Field,
  Form,
  FormDialog,
  Input,
  PagedTable,
  Refused,
  ResultBadge,
  Section,
  Select,
  Textarea,
} from '@/ui';
import { Report } from './example-report';

export function ExpectedField(): ReactNode {
  return (
    <Field label="The rule should">
      <Select name="expected">
        <option value="fail">Fail it</option>
        <option value="pass">Pass it</option>
      </Select>
    </Field>
  );
}

function AddExample({ id }: { id: string }): ReactNode {
  return (
    <FormDialog
      trigger={<Button>Add example</Button>}
      title="Add an example"
      description="Its text is kept until you delete it."
      route={exampleRoutes.addExample}
      request={(form) => ({
        params: { id },
        body: {
          output: form.text('output'),
          input: form.optional('input'),
          expected: form.text('expected') as Example['expected'],
        },
      })}
      submitLabel="Add"
    >
      <Field label="Output">
        <Textarea name="output" required />
      </Field>
      <Field label="Input" hint="Optional.">
        <Textarea name="input" rows={2} />
      </Field>
      <ExpectedField />
    </FormDialog>
  );
}

/** The bytes go as they are, so that the API can tell their encoding. */
async function base64Of(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCodePoint(byte)).join(''));
}

function ImportForm({ id, onDone }: { id: string; onDone: () => void }): ReactNode {
  const [file, setFile] = useState<File>();
  const upload = useAction(
    async (chosen: File) => {
      const body = { file_name: chosen.name, content: await base64Of(chosen), encoding: 'base64' } as const;
      return callApi(exampleRoutes.importExamples, { params: { id }, body });
    },
    { onSuccess: ({ added, updated }) => toast.success(`Added ${added}, updated ${updated}`) },
  );
  return (
    <Form action={upload} onSubmit={() => file && upload.run(file, onDone)} submitLabel="Import">
      <Field label="File">
        <Input type="file" required onChange={(event) => setFile(event.target.files?.[0])} />
      </Field>
    </Form>
  );
}

export function Examples({ id }: { id: string }): ReactNode {
  const list = usePaged(exampleRoutes.listExamples, { params: { id } });
  const run = useMutation(exampleRoutes.runExamples);
  const remove = useMutation(exampleRoutes.removeExample, { done: 'Example deleted' });
  const deleteButton = (example: Example): ReactNode => (
    <Button
      variant="ghost"
      size="small"
      aria-label="Delete example"
      onClick={() => remove.run({ params: { id, example_id: example.id } })}
    >
      <Trash2 />
    </Button>
  );
  return (
    <Section
      title="Examples"
      description="Outputs that this rule should pass or fail."
      actions={
        <>
          <Dialog
            trigger={<Button>Import</Button>}
            title="Import examples"
            description="CSV or JSON Lines with the columns output and expected (pass or fail), and optionally input and note."
          >
            {(close) => <ImportForm id={id} onDone={close} />}
          </Dialog>
          <AddExample id={id} />
          <Button
            variant="primary"
            busy={run.isPending}
            onClick={() => run.run({ params: { id }, body: {} })}
          >
            Run examples
          </Button>
        </>
      }
    >
      <Refused error={run.error ?? remove.error} />
      {run.data && <Report report={run.data} />}
      <PagedTable
        label="Examples"
        list={list}
        columns={[
          { header: 'Should', cell: ({ expected }) => <ResultBadge result={expected} /> },
          {
            header: 'Output',
            cell: ({ output }) => <span className="line-clamp-3 wrap-anywhere">{output}</span>,
          },
          {
            header: 'Note',
            wideOnly: true,
            cell: ({ note }) => <span className="line-clamp-2 text-muted wrap-anywhere">{note}</span>,
          },
          { header: 'Actions', hideHeader: true, align: 'right', cell: deleteButton },
        ]}
        empty={
          <EmptyState title="No examples yet">
            Add a few of each kind, and you will see when an edit gets one wrong.
          </EmptyState>
        }
      />
    </Section>
  );
}

import type { Discovery, FoundAgent, Question } from '@rulehold/contracts/discovery';
import { type Project, projectRoutes } from '@rulehold/contracts/projects';
import type { ReactNode } from 'react';
import { useQuery } from '@/api';
import { Button, Facts, Field, FormDialog, Input, inWords, Loaded, Notice, plural, Section } from '@/ui';

const TASK_ROUTES = { argument: 'as an argument', stdin: 'on standard input', http: 'over HTTP' };

function code(text: string | null | undefined): ReactNode {
  return text ? <code className="font-mono text-xs">{text}</code> : null;
}

function lines(items: ReactNode[]): ReactNode {
  if (items.length === 0) return null;
  return (
    <ul className="grid gap-1">
      {items.map((item, index) => (
        <li key={index}>{item}</li>
      ))}
    </ul>
  );
}

function agentLine({ command, input }: FoundAgent): ReactNode {
  return (
    <>
      {code(command)} <span className="text-muted">takes its task {TASK_ROUTES[input.via]}</span>
    </>
  );
}

function factsOf(found: Discovery): Record<string, ReactNode> {
  const { toolchain, agents, services, stores, variables } = found;
  const variableNames = variables.map(({ name, is_placeholder }) =>
    is_placeholder ? `${name} (placeholder)` : name,
  );
  return {
    Folder: found.package_dir !== '.' && code(found.package_dir),
    Language: toolchain ? `${inWords(toolchain.language)}, with ${toolchain.manager}` : 'None recognised',
    Install: code(toolchain?.install),
    Build: code(toolchain?.build),
    Tests: code(found.tests?.command) ?? 'None found',
    Agents: lines(agents.map(agentLine)) ?? 'None found',
    Tasks: lines(agents[0]?.tasks ?? []),
    API: code(found.app?.command),
    Services: services.map(({ name, service }) => `${name} (${service})`).join(', ') || null,
    Stores: stores.map(({ kind }) => inWords(kind)).join(', ') || null,
    Variables: code(variableNames.join(', ')),
  };
}

/** Open questions, and the answers given before, which can be changed or emptied. */
function AnswersDialog({ project, questions }: { project: Project; questions: Question[] }): ReactNode {
  const answered = Object.entries(project.answers).map(([id, value]) => ({
    id,
    text: inWords(id),
    value,
    choices: [],
  }));
  const open = questions.filter(({ id }) => !(id in project.answers));
  const fields = [...open.map((question) => ({ ...question, value: question.default ?? '' })), ...answered];
  if (fields.length === 0) return null;
  return (
    <FormDialog
      trigger={
        <Button>
          {open.length > 0 ? `Answer ${plural(open.length, 'question')}` : 'Change the answers'}
        </Button>
      }
      title="What the files did not say"
      description="Answers are saved with the project. Declarations in .rulehold/ win over them."
      route={projectRoutes.saveAnswers}
      request={(values) => ({
        params: { id: project.id },
        body: { answers: Object.fromEntries(fields.map(({ id }) => [id, values.optional(id)])) },
      })}
      submitLabel="Save"
      done="Answers saved"
    >
      {fields.map(({ id, text, value, choices }) => (
        <Field key={id} label={text} hint={choices?.length ? `One of: ${choices.join(', ')}` : undefined}>
          <Input name={id} defaultValue={value} />
        </Field>
      ))}
    </FormDialog>
  );
}

export function DiscoverySection({
  project,
  snapshotId,
}: {
  project: Project;
  snapshotId: string;
}): ReactNode {
  const query = useQuery(projectRoutes.getDiscovery, { params: { id: snapshotId } });
  return (
    <Section
      title="What was found"
      description="Read from the files. Nothing was run or installed."
      actions={<AnswersDialog project={project} questions={query.data?.questions ?? []} />}
      card
    >
      <Loaded query={query}>
        {(found) => (
          <>
            <Facts facts={factsOf(found)} />
            {found.notes.length > 0 && <Notice tone="warn">{lines(found.notes)}</Notice>}
          </>
        )}
      </Loaded>
    </Section>
  );
}

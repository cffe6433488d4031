'use client';

import { projectRoutes } from '@rulehold/contracts/projects';
import { FolderGit2 } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { useMutation, usePaged, useQuery } from '@/api';
import {
  Button,
  CodeBlock,
  EmptyState,
  formatNumber,
  Loaded,
  Page,
  PagedTable,
  Refused,
  Section,
  TextLink,
  Time,
} from '@/ui';

const FIRST_COMMANDS = 'rulehold login\ncd your-project\nrulehold check --dry\nrulehold check';

function Examples(): ReactNode {
  const router = useRouter();
  const examples = useQuery(projectRoutes.listExampleProjects, {});
  const add = useMutation(projectRoutes.addExampleProject, {
    onSuccess: ({ id }) => router.push(`/projects/${id}`),
  });
  return (
    <Section
      title="Try an example"
      description="Adding one is free. You see the price before any check."
      card
    >
      <Loaded query={examples}>
        {({ data }) =>
          data.map(({ name, description }) => (
            <div key={name} className="flex items-center justify-between gap-4">
              <div>
                <p className="font-medium">{name}</p>
                <p className="text-muted">{description}</p>
              </div>
              <Button
                aria-label={`Try ${name}`}
                busy={add.isPending}
                onClick={() => add.run({ params: { name } })}
              >
                Try
              </Button>
            </div>
          ))
        }
      </Loaded>
      <Refused error={add.error} />
    </Section>
  );
}

export function ProjectsPage(): ReactNode {
  const list = usePaged(projectRoutes.listProjects, {}, { refreshMs: 10_000 });
  return (
    <Page title="Projects" description="Folders of yours that Rulehold runs in its sandbox.">
      <PagedTable
        label="Projects"
        list={list}
        rowHref={({ id }) => `/projects/${id}`}
        columns={[
          { header: 'Project', cell: ({ name }) => <span className="wrap-anywhere">{name}</span> },
          {
            header: 'Files',
            align: 'right',
            cell: ({ snapshot }) => formatNumber(snapshot?.file_count ?? 0),
          },
          { header: 'Last upload', align: 'right', cell: ({ uploaded_at }) => <Time value={uploaded_at} /> },
        ]}
        empty={
          <EmptyState icon={FolderGit2} title="No projects yet">
            Try an example, or check a folder of your own from the command line.
          </EmptyState>
        }
      />
      <div className="grid grid-cols-1 gap-6 lg:grid-cols-2">
        <Examples />
        <Section title="Add your own" description="Ignored files, .env files and keys are never sent." card>
          <CodeBlock label="Commands">{FIRST_COMMANDS}</CodeBlock>
          <p className="text-muted">
            First <TextLink href="/docs/install">install the command</TextLink> and{' '}
            <TextLink href="/settings?tab=keys">make a key</TextLink> with the scopes <code>runs:read</code>{' '}
            and <code>runs:write</code>.
          </p>
        </Section>
      </div>
    </Page>
  );
}

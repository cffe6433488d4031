'use client';

import { type Project, projectRoutes } from '@rulehold/contracts/projects';
import { useParams, useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { useQuery } from '@/api';
import { KeptChecksSection } from '@/features/checks/kept-checks-section';
import { SuggestionsSection } from '@/features/checks/suggestions-section';
import { Button, FormDialog, Loaded, Page, plural, Section, Time } from '@/ui';
import { RunsTable } from '../runs/runs-table';
import { CheckOffers } from './check-offers';
import { DiscoverySection } from './discovery-section';

function DeleteProject({ project }: { project: Project }): ReactNode {
  const router = useRouter();
  return (
    <FormDialog
      trigger={<Button variant="ghost">Delete</Button>}
      title={`Delete ${project.name}?`}
      description="Its uploaded files, runs, recordings and problems go with it. This cannot be undone."
      route={projectRoutes.deleteProject}
      request={() => ({ params: { id: project.id } })}
      submitLabel="Delete the project"
      danger
      onSuccess={() => router.push('/projects')}
    />
  );
}

export function ProjectPage(): ReactNode {
  const { id } = useParams<{ id: string }>();
  const query = useQuery(projectRoutes.getProject, { params: { id } });
  const { data } = query;
  const uploaded = data?.snapshot && (
    <>
      {plural(data.snapshot.file_count, 'file')}, uploaded <Time value={data.uploaded_at} />
    </>
  );
  return (
    <Page
      title={data?.name ?? 'Project'}
      description={uploaded}
      back={{ href: '/projects', label: 'Projects' }}
      actions={data && <DeleteProject project={data} />}
    >
      <Loaded query={query}>
        {(project) => (
          <>
            {project.snapshot && <CheckOffers snapshotId={project.snapshot.id} />}
            {project.snapshot && <DiscoverySection project={project} snapshotId={project.snapshot.id} />}
            <KeptChecksSection project={project} />
            <SuggestionsSection project={project} />
            <Section title="Runs">
              <RunsTable
                filter={{ project_id: project.id }}
                empty={<p className="text-muted">None yet.</p>}
              />
            </Section>
          </>
        )}
      </Loaded>
    </Page>
  );
}

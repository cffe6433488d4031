import type { Project } from '@rulehold/contracts/projects';
import { type KeptCheck, replayRoutes } from '@rulehold/contracts/replays';
import type { ReactNode } from 'react';
import { usePaged, useQuery } from '@/api';
import { Button, FormDialog, PagedTable, Section, TextLink, Time } from '@/ui';
import { StartRunDialog } from '@/features/runs/start-run-dialog';

function Forget({ kept }: { kept: KeptCheck }): ReactNode {
  return (
    <FormDialog
      trigger={
        <Button size="small" variant="ghost">
          Forget
        </Button>
      }
      title="Forget this kept check"
      description={`If ${kept.file} is committed, CI goes on running it until you delete that file too.`}
      route={replayRoutes.deleteKeptCheck}
      request={() => ({ params: { id: kept.id } })}
      submitLabel="Forget it"
      danger
    />
  );
}

export function KeptChecksSection({ project }: { project: Project }): ReactNode {
  const params = { id: project.id };
  const list = usePaged(replayRoutes.listKeptChecks, { params });
  const first = useQuery(replayRoutes.listKeptChecks, { params, query: { limit: 1 } });
  if (!first.data?.data.length || !project.snapshot) return null;
  const runAll = (
    <StartRunDialog
      trigger={<Button>Run them</Button>}
      title="Run the kept checks"
      description="Tries each on the code that was uploaded last."
      order={{ kind: 'regression', snapshot_id: project.snapshot.id, options: { stored: true } }}
    />
  );
  return (
    <Section title="Kept checks" description="Problems that must not come back." actions={runAll}>
      <PagedTable
        label="Kept checks"
        list={list}
        empty={null}
        columns={[
          {
            header: 'Problem',
            cell: ({ title, problem_id: problem }) => (
              <TextLink href={`/problems/${problem}`}>{title}</TextLink>
            ),
          },
          { header: 'Kept', wideOnly: true, cell: ({ created_at: time }) => <Time value={time} /> },
          { header: 'Actions', hideHeader: true, align: 'right', cell: (kept) => <Forget kept={kept} /> },
        ]}
      />
    </Section>
  );
}

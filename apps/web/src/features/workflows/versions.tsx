import { type VersionWithFiles, workflowRoutes } from '@rulehold/contracts/workflows';
import type { ReactNode } from 'react';
import { usePaged, useQuery } from '@/api';
import {
  CodeBlock,
  CopyId,
  Diff,
  Loaded,
  PagedTable,
  Section,
  Select,
  StatusBadge,
  Time,
  useUrlFilters,
} from '@/ui';

type File = VersionWithFiles['files'][number];

function FileChange({ path, before, after }: { path: string; before?: File; after?: File }): ReactNode {
  const change = (!before && 'added') || (!after && 'removed') || 'changed';
  return (
    <div className="grid grid-cols-1 gap-1">
      <h3 className="wrap-anywhere">
        <code>{path}</code> <span className="text-muted">{change}</span>
      </h3>
      {before?.text === null || after?.text === null ? (
        <p className="text-muted">It is binary, or too large to show.</p>
      ) : (
        <Diff label={`Changes to ${path}`} before={before?.text ?? ''} after={after?.text ?? ''} />
      )}
    </div>
  );
}

function Changes({
  name,
  version,
  againstId,
}: {
  name: string;
  version: VersionWithFiles;
  againstId: string;
}): ReactNode {
  const query = useQuery(workflowRoutes.getWorkflowVersion, { params: { name, id: againstId } });
  return (
    <Loaded query={query}>
      {(against) => {
        const paths = new Set([...version.files, ...against.files].map(({ path }) => path));
        const fileIn = ({ files }: VersionWithFiles, path: string): File | undefined =>
          files.find((file) => file.path === path);
        const changed = [...paths]
          .map((path) => ({ path, before: fileIn(against, path), after: fileIn(version, path) }))
          .filter(({ before, after }) => before?.hash !== after?.hash);
        return (
          <>
            <p className="text-muted">
              {changed.length > 0 ? 'Changes' : 'No changes'} since version {against.number}.
            </p>
            {changed.map((change) => (
              <FileChange key={change.path} {...change} />
            ))}
          </>
        );
      }}
    </Loaded>
  );
}

function Chosen({
  name,
  id,
  options,
}: {
  name: string;
  id: string;
  options: Record<string, string>;
}): ReactNode {
  const url = useUrlFilters(['against']);
  const query = useQuery(workflowRoutes.getWorkflowVersion, { params: { name, id } });
  return (
    <Loaded query={query}>
      {(version) => {
        const againstId = url.values.against ?? version.previous_id;
        const [own] = version.files;
        return (
          <Section
            title={`Version ${version.number}`}
            description={<CopyId id={version.id} />}
            actions={
              Object.keys(options).length > 0 && (
                <Select
                  aria-label="Compare with"
                  value={url.values.against ?? ''}
                  onChange={(event) => url.set({ against: event.target.value })}
                >
                  <option value="">Against the one before</option>
                  {Object.entries(options).map(([value, words]) => (
                    <option key={value} value={value}>
                      {words}
                    </option>
                  ))}
                </Select>
              )
            }
          >
            {againstId && <Changes name={name} version={version} againstId={againstId} />}
            {!againstId && own?.text && <CodeBlock label={own.path}>{own.text}</CodeBlock>}
          </Section>
        );
      }}
    </Loaded>
  );
}

export function Versions({ name }: { name: string }): ReactNode {
  const url = useUrlFilters(['version', 'against']);
  const list = usePaged(workflowRoutes.listWorkflowVersions, { params: { name } });
  const chosenId = url.values.version ?? list.data?.[0]?.id;
  const others = list.data?.filter(({ id }) => id !== chosenId) ?? [];
  const options = Object.fromEntries(others.map(({ id, number }) => [id, `Against version ${number}`]));
  return (
    <div className="grid grid-cols-1 items-start gap-6 lg:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
      <PagedTable
        label="Versions"
        list={list}
        rowHref={({ id }) => url.href({ version: id, against: undefined })}
        isSelected={({ id }) => id === chosenId}
        columns={[
          { header: 'Version', cell: ({ number }) => `v${number}` },
          {
            header: 'State',
            cell: (version) => version.is_published && <StatusBadge tone="good">Published</StatusBadge>,
          },
          {
            header: 'Saved',
            cell: (version) => (
              <>
                <Time value={version.created_at} />
                <p className="text-xs text-muted wrap-anywhere">{version.created_by}</p>
              </>
            ),
          },
        ]}
        empty={<p className="text-muted">None is left: versions go when their project is deleted.</p>}
      />
      {chosenId && <Chosen name={name} id={chosenId} options={options} />}
    </div>
  );
}

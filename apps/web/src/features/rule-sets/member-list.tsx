import { ruleRoutes, type RuleSet } from '@rulehold/contracts/rulebook';
import { ArrowUp, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useQuery } from '@/api';
import { Button, Checkbox, EmptyState, Input, Loaded, Row, Section, Table, TextLink } from '@/ui';

const MAX_OFFERED = 16;

export interface MemberDraft {
  id: string;
  slug: string;
  name: string;
  /** A label or a version number. Empty for the latest. */
  follows: string;
  isShadow: boolean;
}

export function membersOf(set: RuleSet | undefined): MemberDraft[] {
  const drafts = (members: RuleSet['rules'], isShadow: boolean): MemberDraft[] =>
    members.map(({ id, slug, name, reference }) => ({
      id,
      slug,
      name,
      isShadow,
      follows: reference.split('@')[1] ?? '',
    }));
  return set ? [...drafts(set.rules, false), ...drafts(set.shadow_rules, true)] : [];
}

export function referencesOf(members: MemberDraft[]): { rules: string[]; shadow_rules: string[] } {
  const references = (isShadow: boolean): string[] =>
    members
      .filter((member) => member.isShadow === isShadow)
      .map(({ id, follows }) => (follows ? `${id}@${follows}` : id));
  return { rules: references(false), shadow_rules: references(true) };
}

function AddMember({
  members,
  onAdd,
}: {
  members: MemberDraft[];
  onAdd: (member: MemberDraft) => void;
}): ReactNode {
  const [search, setSearch] = useState('');
  const found = useQuery(
    ruleRoutes.listRules,
    { query: { search: search || undefined, limit: MAX_OFFERED } },
    { keepPrevious: true },
  );
  return (
    <div className="grid grid-cols-1 gap-2">
      <Input
        aria-label="Find a rule to add"
        placeholder="Find a rule to add"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
        onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
      />
      <Loaded query={found}>
        {({ data }) => (
          <Row className="gap-1.5">
            {data
              .filter(
                ({ id, kind }) =>
                  kind === 'output' && (search !== '' || !members.some((member) => member.id === id)),
              )
              .map(({ id, slug, name }) => (
                <Button
                  key={id}
                  size="small"
                  aria-label={`Add ${name}`}
                  className="max-w-full"
                  onClick={() => onAdd({ id, slug, name, follows: '', isShadow: false })}
                >
                  <span className="truncate">+ {name}</span>
                </Button>
              ))}
            {data.length === 0 && <span className="text-muted">No rule matches.</span>}
          </Row>
        )}
      </Loaded>
    </div>
  );
}

export function MemberList({
  members,
  onChange,
}: {
  members: MemberDraft[];
  onChange: (members: MemberDraft[]) => void;
}): ReactNode {
  const rows = members.map((member, index) => ({ member, index }));
  type MemberRow = (typeof rows)[number];
  const change = ({ member, index }: MemberRow, changes: Partial<MemberDraft>): void =>
    onChange(members.with(index, { ...member, ...changes }));
  const follows = (row: MemberRow): ReactNode => (
    <Input
      aria-label={`${row.member.name} follows`}
      placeholder="latest"
      className="w-18 sm:w-28"
      value={row.member.follows}
      onChange={(event) => change(row, { follows: event.target.value.trim() })}
    />
  );
  const shadow = (row: MemberRow): ReactNode => (
    <Checkbox
      label={<span className="sr-only">{row.member.name} in shadow</span>}
      checked={row.member.isShadow}
      onChange={(event) => change(row, { isShadow: event.target.checked })}
    />
  );
  const buttons = ({ member, index }: MemberRow): ReactNode => (
    <div className="flex justify-end">
      {index > 0 && (
        <Button
          variant="ghost"
          size="small"
          aria-label={`Move ${member.name} up`}
          onClick={() => onChange(members.toSpliced(index, 1).toSpliced(index - 1, 0, member))}
        >
          <ArrowUp />
        </Button>
      )}
      <Button
        variant="ghost"
        size="small"
        aria-label={`Remove ${member.name}`}
        onClick={() => onChange(members.toSpliced(index, 1))}
      >
        <X />
      </Button>
    </div>
  );
  return (
    <Section
      title="Rules"
      description="A rule follows its latest version, a label or a version number. One in shadow is recorded but never changes the result."
    >
      <Table
        label="Members"
        rows={rows}
        columns={[
          {
            header: 'Rule',
            ownLine: true,
            cell: ({ member }) => <TextLink href={`/rules/${member.id}`}>{member.name}</TextLink>,
          },
          { header: 'Follows', named: true, cell: follows },
          { header: 'Shadow', named: true, cell: shadow },
          { header: 'Actions', hideHeader: true, cell: buttons },
        ]}
        empty={<EmptyState title="No rules in this set">Add at least one from below.</EmptyState>}
      />
      <AddMember members={members} onAdd={(member) => onChange([...members, member])} />
    </Section>
  );
}

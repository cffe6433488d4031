import type { Project } from '@rulehold/contracts/projects';
import {
  type SuggestionDecision,
  GROUP_TITLES,
  type NewSuggestionDecision,
  type Suggestion,
  SuggestionGroup,
  suggestionRoutes,
} from '@rulehold/contracts/suggestions';
import type { ReactNode } from 'react';
import { useMutation, useQuery } from '@/api';
import { Button, Disclosure, plural, Points, Refused, Row, Section, StatusBadge } from '@/ui';

type Decide = (decision: NewSuggestionDecision) => void;

const VERBS: Record<SuggestionDecision, string> = {
  adopted: 'Adopt',
  enforced: 'Enforce in CI',
  dismissed: 'Dismiss',
  open: 'Undo',
};
const NEXT: Record<SuggestionDecision, SuggestionDecision[]> = {
  open: ['adopted', 'enforced', 'dismissed'],
  adopted: ['enforced', 'open'],
  enforced: ['open'],
  dismissed: ['open'],
};

function Choices({
  from,
  about,
  onChoose,
}: {
  from: SuggestionDecision;
  about: string;
  onChoose: (decision: SuggestionDecision) => void;
}): ReactNode {
  return NEXT[from].map((decision) => (
    <Button
      key={decision}
      size="small"
      aria-label={`${VERBS[decision]}: ${about}`}
      onClick={() => onChoose(decision)}
    >
      {VERBS[decision]}
    </Button>
  ));
}

function Item({ suggestion, decide }: { suggestion: Suggestion; decide: Decide }): ReactNode {
  const { id, title, reason, decision, decided_by: by, judged_unadopted: isJudged } = suggestion;
  const standing = isJudged
    ? 'Checks report it as a possible problem.'
    : 'It is not judged until you adopt it.';
  return (
    <li
      aria-label={title}
      className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2 border-t px-4 py-2.5"
    >
      <div className="grid min-w-0 flex-1 basis-64 wrap-anywhere">
        <span>{title}</span>
        <span className="text-xs text-muted">
          {reason} {decision === 'open' ? standing : `Decided by ${by}.`}
        </span>
      </div>
      <Row>
        {decision === 'adopted' && <StatusBadge tone="active">Adopted</StatusBadge>}
        {decision === 'enforced' && <StatusBadge tone="active">Enforced in CI</StatusBadge>}
        <Choices
          from={decision}
          about={title}
          onChoose={(chosen) => decide({ decision: chosen, ids: [id] })}
        />
      </Row>
    </li>
  );
}

function Group({
  group,
  members,
  decide,
}: {
  group: SuggestionGroup;
  members: Suggestion[];
  decide: Decide;
}): ReactNode {
  if (members.length === 0) return null;
  return (
    <div className="rounded-lg border">
      <Row className="justify-between px-4 py-2.5">
        <h3 className="font-medium">{GROUP_TITLES[group]}</h3>
        {members.length > 1 && (
          <Row>
            <span className="text-xs text-muted">All {members.length}:</span>
            <Choices
              from="open"
              about={`all of "${GROUP_TITLES[group]}"`}
              onChoose={(decision) => decide({ decision, group })}
            />
          </Row>
        )}
      </Row>
      <ul>
        {members.map((member) => (
          <Item key={member.id} suggestion={member} decide={decide} />
        ))}
      </ul>
    </div>
  );
}

export function SuggestionsSection({ project }: { project: Project }): ReactNode {
  const params = { id: project.id };
  const all = useQuery(suggestionRoutes.listSuggestions, { params }).data?.data ?? [];
  const mutation = useMutation(suggestionRoutes.decideSuggestions);
  if (all.length === 0) return null;
  const decide: Decide = (body) => mutation.run({ params, body });
  const dismissed = all.filter(({ decision }) => decision === 'dismissed');
  const guaranteed = all.filter(({ guaranteed_by: by, decision }) => by !== null && decision === 'open');
  const shown = all.filter((one) => !dismissed.includes(one) && !guaranteed.includes(one));
  return (
    <Section
      title="Suggested rules"
      description="A problem is confirmed once you adopt its rule. It fails CI only if you also enforce it there."
    >
      <Refused error={mutation.error} />
      {SuggestionGroup.options.map((group) => (
        <Group
          key={group}
          group={group}
          members={shown.filter((one) => one.group === group)}
          decide={decide}
        />
      ))}
      {guaranteed.length > 0 && (
        <Disclosure summary={`${plural(guaranteed.length, 'rule')} that the database already guarantees`}>
          <Points points={guaranteed.map(({ title, guaranteed_by: by }) => `${title}, by ${by}`)} />
        </Disclosure>
      )}
      {dismissed.length > 0 && (
        <Disclosure summary={plural(dismissed.length, 'dismissed rule')}>
          <ul>
            {dismissed.map((one) => (
              <Item key={one.id} suggestion={one} decide={decide} />
            ))}
          </ul>
        </Disclosure>
      )}
    </Section>
  );
}

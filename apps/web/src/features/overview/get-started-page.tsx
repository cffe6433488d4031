'use client';

import { companyRoutes } from '@rulehold/contracts/company';
import { critiqueRoutes } from '@rulehold/contracts/critiques';
import { ruleSetRoutes, type RuleSet } from '@rulehold/contracts/rulebook';
import { validationRoutes } from '@rulehold/contracts/validations';
import { LoaderCircle } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useMutation, useQuery } from '@/api';
import { InvitationsToMe } from '@/features/account/invitations-to-me';
import { JudgedOutput } from '@/features/passages/passages';
import { AGENT_SCOPES, NewSecret } from '@/features/settings/new-key';
import { VALIDATION_COLUMNS } from '@/features/validations/validation-columns';
import { useCompany } from '@/shell/session';
import { Button, ButtonLink, CodeBlock, EmptyState, Loaded, Page, Refused, Row, Section, Table } from '@/ui';
import { sampleCommand, sampleCritique } from './sample-request';

const WATCH_MS = 1500;
const MOST_SETS = 6;

function ChooseSet({
  sets,
  chosen,
  onChoose,
}: {
  sets: RuleSet[];
  chosen: string;
  onChoose: (slug: string) => void;
}): ReactNode {
  return (
    <div role="radiogroup" aria-label="Rule set" className="grid gap-2 sm:grid-cols-3">
      {sets.map(({ slug, name, rules }) => (
        <label
          key={slug}
          className="grid cursor-pointer grid-cols-[auto_minmax(0,1fr)] content-start items-center gap-x-2 gap-y-1 rounded-lg border p-3 has-checked:border-accent has-checked:bg-accent-soft"
        >
          <input
            type="radio"
            name="rule_set"
            className="accent-accent"
            checked={slug === chosen}
            onChange={() => onChoose(slug)}
          />
          <span className="truncate font-medium">{name}</span>
          <span className="col-start-2 line-clamp-3 text-xs text-muted">
            {rules.map((rule) => rule.name).join(' · ')}
          </span>
        </label>
      ))}
    </div>
  );
}

function MakeKey({
  secret,
  onMade,
}: {
  secret: string | undefined;
  onMade: (secret: string) => void;
}): ReactNode {
  const { isAdmin } = useCompany();
  const create = useMutation(companyRoutes.createKey, { onSuccess: (key) => onMade(key.secret) });
  if (secret) return <NewSecret secret={secret} />;
  if (!isAdmin)
    return <p className="text-muted">Only admins make keys. Ask one, or send the request from this page.</p>;
  return (
    <>
      <Refused error={create.error} />
      <Row>
        <Button
          variant="primary"
          busy={create.isPending}
          onClick={() => create.run({ body: { name: 'First key', scopes: AGENT_SCOPES } })}
        >
          Create a key
        </Button>
      </Row>
    </>
  );
}

function SendRequest({ slug, secret }: { slug: string; secret: string | undefined }): ReactNode {
  const company = useQuery(companyRoutes.getCompany, {});
  const critique = useMutation(critiqueRoutes.createCritique);
  const body = sampleCritique(slug);
  return (
    <>
      <Loaded query={company}>
        {({ api_url }) => <CodeBlock label="Request">{sampleCommand(api_url, secret, slug)}</CodeBlock>}
      </Loaded>
      <Row>
        <Button busy={critique.isPending} onClick={() => critique.run({ body })}>
          Or send it from here
        </Button>
      </Row>
      <Refused error={critique.error} />
      {critique.data && (
        <JudgedOutput
          output={body.output}
          passages={critique.data.passages}
          rules={critique.data.rules_run}
        />
      )}
    </>
  );
}

function LiveResults(): ReactNode {
  const newest = useQuery(validationRoutes.listValidations, { query: { limit: 3 } }, { refreshMs: WATCH_MS });
  const waiting = (
    <p className="flex items-center gap-2 rounded-lg border border-dashed border-line-strong p-4 text-muted">
      <LoaderCircle className="motion-safe:animate-spin" /> Waiting for your first critique…
    </p>
  );
  return (
    <div aria-live="polite" className="grid grid-cols-1 gap-3">
      <Loaded query={newest}>
        {({ data }) => (
          <Table
            label="Newest validations"
            rows={data}
            columns={VALIDATION_COLUMNS.filter(({ header }) => header !== 'Id')}
            rowHref={({ id }) => `/validations?open=${id}`}
            empty={waiting}
          />
        )}
      </Loaded>
    </div>
  );
}

function Steps({ sets }: { sets: RuleSet[] }): ReactNode {
  const [slug, setSlug] = useState(sets[0]?.slug);
  const [secret, setSecret] = useState<string>();
  if (!slug) {
    return (
      <EmptyState
        title="There is no rule set to try"
        action={
          <ButtonLink href="/rules/new" variant="primary">
            Write a rule
          </ButtonLink>
        }
      >
        Write a rule and put it in a set.
      </EmptyState>
    );
  }
  return (
    <div className="grid max-w-3xl grid-cols-1 gap-8">
      <Section
        title="1. Choose a rule set"
        description="You can change its rules, or write your own, at any time."
      >
        <ChooseSet sets={sets} chosen={slug} onChoose={setSlug} />
      </Section>
      <Section title="2. Get a key">
        <MakeKey secret={secret} onMade={setSecret} />
      </Section>
      <Section
        title="3. Send an output"
        description="Paste this into a terminal. The answer quotes the words that broke a rule, so that an agent can mend them."
      >
        <SendRequest key={slug} slug={slug} secret={secret} />
      </Section>
      <Section title="4. See the result">
        <LiveResults />
      </Section>
      <Section title="Then make it yours">
        <Row>
          <ButtonLink href="/rules/propose">Turn your policy into rules</ButtonLink>
          <ButtonLink href="/settings?tab=members">Invite your team</ButtonLink>
          <ButtonLink href="/projects">Check what an agent does</ButtonLink>
        </Row>
      </Section>
    </div>
  );
}

export function GetStartedPage(): ReactNode {
  const sets = useQuery(ruleSetRoutes.listRuleSets, { query: { limit: MOST_SETS } });
  return (
    <Page
      title="Get started"
      description="Send Rulehold something that an agent wrote, and learn whether it keeps your rules."
    >
      <InvitationsToMe />
      <Loaded query={sets}>{({ data }) => <Steps sets={data.toReversed()} />}</Loaded>
    </Page>
  );
}

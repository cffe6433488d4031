import type { Proposal } from '@rulehold/contracts/proposals';
import { ruleRoutes, ruleSetRoutes } from '@rulehold/contracts/rulebook';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { callApi, useAction } from '@/api';
import {
  Badge,
  Checkbox,
  Disclosure,
  Field,
  Form,
  Input,
  JsonBlock,
  Notice,
  Row,
  TextLink,
  type FormValues,
} from '@/ui';
import { familyName } from './families';

const isJudged = ({ definition }: Proposal): boolean => definition.family === 'judged';

function ProposalItem({
  proposal,
  index,
  isChosen,
}: {
  proposal: Proposal;
  index: number;
  isChosen: boolean;
}): ReactNode {
  const { name, definition, source } = proposal;
  const isNamedByQuote = source.quote.replace(/[.!]$/, '') === name;
  return (
    <li className="grid grid-cols-1 gap-1.5 px-4 py-3">
      <Row className="flex-nowrap justify-between font-medium wrap-anywhere">
        <Checkbox name="chosen" value={index} label={name} defaultChecked={isChosen} />
        <Badge>{familyName(definition.family)}</Badge>
      </Row>
      {!isNamedByQuote && (
        <blockquote className="border-l-2 pl-3 text-muted wrap-anywhere">{source.quote}</blockquote>
      )}
      <Disclosure summary="Definition">
        <JsonBlock label={`Definition of ${name}`} value={definition} />
      </Disclosure>
    </li>
  );
}

/** Saves the chosen proposals as rules, and as a set if it is given a name. */
export function ProposalForm({
  proposals,
  hasModel,
}: {
  proposals: Proposal[];
  hasModel: boolean;
}): ReactNode {
  const router = useRouter();
  // After a refusal half-way, the next try must not make the first rules again.
  const [ruleIds] = useState(() => new Map<Proposal, string>());

  async function saveRule(proposal: Proposal): Promise<string> {
    const body = { name: proposal.name, definition: proposal.definition };
    const id = ruleIds.get(proposal) ?? (await callApi(ruleRoutes.createRule, { body })).id;
    ruleIds.set(proposal, id);
    return id;
  }

  async function saveChosen(form: FormValues): Promise<string> {
    const chosen = proposals.filter((_, index) => form.all('chosen').includes(String(index)));
    if (chosen.length === 0) throw new Error('Choose at least one rule.');
    const rules: string[] = [];
    for (const proposal of chosen) rules.push(await saveRule(proposal));
    const name = form.optional('name');
    if (name === undefined) return '/rules';
    return `/rule-sets/${(await callApi(ruleSetRoutes.createRuleSet, { body: { name, rules } })).id}`;
  }

  const save = useAction(saveChosen, { done: 'Saved', onSuccess: (page) => router.push(page) });
  return (
    <Form action={save} onSubmit={save.run} submitLabel="Save the chosen rules">
      {!hasModel && proposals.some(isJudged) && (
        <Notice tone="warn" title="The rules that need a model are not ticked">
          With no model, a set that holds one refuses every critique. An admin can{' '}
          <TextLink href="/settings?tab=model" target="_blank">
            connect a model
          </TextLink>
          .
        </Notice>
      )}
      <ul aria-label="Proposals" className="divide-y rounded-lg border">
        {proposals.map((proposal, index) => (
          <ProposalItem
            key={index}
            proposal={proposal}
            index={index}
            isChosen={hasModel || !isJudged(proposal)}
          />
        ))}
      </ul>
      <Field label="Put them in a new rule set" hint="Its name. Leave it empty to save only the rules.">
        <Input name="name" placeholder="Replies to customers" />
      </Field>
    </Form>
  );
}

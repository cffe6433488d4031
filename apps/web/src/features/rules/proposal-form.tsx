import type { Proposal } from '@rulehold/contracts/proposals';
import { ruleRoutes, ruleSetRoutes } from '@rulehold/contracts/rulebook';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { callApi, useAction } from '@/api';
import { Badge, Checkbox, Disclosure, Field, Form, Input, JsonBlock, Row, type FormValues } from '@/ui';
import { familyName } from './families';

function ProposalItem({ proposal, index }: { proposal: Proposal; index: number }): ReactNode {
  const { name, definition, source } = proposal;
  return (
    <li className="grid grid-cols-1 gap-1.5 px-4 py-3">
      <Row className="justify-between font-medium wrap-anywhere">
        <Checkbox name="chosen" value={index} label={name} defaultChecked />
        <Badge>{familyName(definition.family)}</Badge>
      </Row>
      <blockquote className="border-l-2 pl-3 text-muted wrap-anywhere">{source.quote}</blockquote>
      <Disclosure summary="Definition">
        <JsonBlock label={`Definition of ${name}`} value={definition} />
      </Disclosure>
    </li>
  );
}

/** Saves the chosen proposals as rules, and as a set if it is given a name. */
export function ProposalForm({ proposals }: { proposals: Proposal[] }): ReactNode {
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
      <ul aria-label="Proposals" className="divide-y rounded-lg border">
        {proposals.map((proposal, index) => (
          <ProposalItem key={index} proposal={proposal} index={index} />
        ))}
      </ul>
      <Field label="Put them in a new rule set" hint="Its name. Leave it empty to save only the rules.">
        <Input name="name" placeholder="Replies to customers" />
      </Field>
    </Form>
  );
}

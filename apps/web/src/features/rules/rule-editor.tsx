import type { ExampleReport } from '@rulehold/contracts/examples';
import { ruleRoutes, type Rule, type RuleDefinition } from '@rulehold/contracts/rulebook';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { callApi, hasCode, useAction } from '@/api';
import { ColleagueSaved } from '@/features/rulebook/colleague-saved';
import { AttemptsField, entryValues, NameField, NoteField } from '@/features/rulebook/entry-fields';
import { Form, Notice, Section, type FormValues } from '@/ui';
import type { Draft } from './definition-fields';
import { DefinitionForm } from './definition-form';
import { DraftReport, Report } from './example-report';
import { firstDraft, readsOutputs } from './families';
import { Playground } from './playground';

function Aside({ draft, rule }: { draft: Draft; rule?: Rule }): ReactNode {
  if (!readsOutputs(draft)) {
    return (
      <Notice tone="neutral" title="This rule reads actions">
        Checks and Guard judge it on an agent’s calls, so it has no playground.
      </Notice>
    );
  }
  return (
    <>
      <Playground draft={draft} />
      {rule && <DraftReport ruleId={rule.id} draft={draft} />}
    </>
  );
}

/** Makes a rule, or the next version of `rule`, which follows what colleagues save meanwhile. */
export function RuleEditor({ rule, onDiscard }: { rule?: Rule; onDiscard?: () => void }): ReactNode {
  const router = useRouter();
  const [base, setBase] = useState(rule);
  const [draft, setDraft] = useState<Draft>(rule?.definition ?? firstDraft('forbid'));
  const save = useAction(
    (form: FormValues): Promise<Rule & { examples?: ExampleReport }> => {
      // The API checks the definition, and names the field at fault.
      const body = { ...entryValues(form), definition: draft as RuleDefinition };
      if (!base) return callApi(ruleRoutes.createRule, { body });
      return callApi(ruleRoutes.createRuleVersion, {
        params: { id: base.id },
        body: { ...body, base_version: base.version },
      });
    },
    { done: 'Saved', onSuccess: (saved) => (base ? setBase(saved) : router.push(`/rules/${saved.id}`)) },
  );
  return (
    <div className="grid grid-cols-1 items-start gap-8 lg:grid-cols-[2fr_3fr]">
      <Form
        action={{ ...save, error: hasCode(save.error, 'VERSION_CONFLICT') ? null : save.error }}
        onSubmit={save.run}
        submitLabel={base ? 'Save new version' : 'Create rule'}
      >
        <NameField entry={rule} />
        <DefinitionForm draft={draft} onChange={setDraft} kind={rule?.kind} />
        {readsOutputs(draft) && <AttemptsField entry={rule} />}
        {base && <NoteField key={save.data?.version} />}
        <ColleagueSaved base={base} latest={rule} onKeepMine={() => setBase(rule)} onDiscard={onDiscard} />
      </Form>
      <div className="grid min-w-0 grid-cols-1 gap-4">
        <Aside draft={draft} rule={rule} />
        {save.data?.examples && save.data.examples.total > 0 && (
          <Section card title={`Version ${save.data.version} on the examples`}>
            <Report report={save.data.examples} />
          </Section>
        )}
      </div>
    </div>
  );
}

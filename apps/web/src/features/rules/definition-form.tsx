import { ACTION_FAMILIES } from '@rulehold/contracts/action-rules';
import { OUTPUT_FAMILIES } from '@rulehold/contracts/output-rules';
import { useMemo, useState, type ReactNode } from 'react';
import { Checkbox, Disclosure, Field, FieldGroup, Input, inWords, Select, Textarea } from '@/ui';
import {
  formOf,
  textOf,
  valueAt,
  valueOf,
  withValue,
  type DefinitionField,
  type Draft,
} from './definition-fields';
import { familyName, fieldHint, fieldName, firstDraft, readsOutputs } from './families';

const LONG_TEXTS = new Set(['source', 'sentence', 'query']);
const CODE = /regex|matches|from_input|source|query/;

interface ControlProps {
  field: DefinitionField;
  value: unknown;
  onChange: (value: unknown) => void;
}

function Choices({ field, value, onChange }: ControlProps): ReactNode {
  const whenUnset = field.isRequired ? [] : field.options;
  const chosen: unknown[] = Array.isArray(value) ? value : whenUnset;
  const toggle = (option: string): void =>
    onChange(field.options.filter((each) => chosen.includes(each) !== (each === option)));
  return (
    <FieldGroup label={fieldName(field)}>
      {field.options.map((option) => (
        <Checkbox
          key={option}
          label={option}
          checked={chosen.includes(option)}
          onChange={() => toggle(option)}
        />
      ))}
    </FieldGroup>
  );
}

/** Holds the text as typed, since reading it drops blank lines and JSON's layout. */
function TypedControl({ field, value, onChange }: ControlProps): ReactNode {
  const [text, setText] = useState(() => textOf(field, value));
  const control = {
    value: text,
    onChange: (event: { target: { value: string } }) => {
      setText(event.target.value);
      onChange(valueOf(field, event.target.value));
    },
  };
  const isCode = field.kind === 'json' || CODE.test(field.path.join('.'));
  if (field.kind === 'choice') {
    return (
      <Select {...control}>
        {!field.isRequired && <option value="">Default</option>}
        {field.options.map((option) => (
          <option key={option} value={option}>
            {inWords(option)}
          </option>
        ))}
      </Select>
    );
  }
  if (field.kind === 'lines' || field.kind === 'json' || LONG_TEXTS.has(field.path[0])) {
    return <Textarea code={isCode} rows={3} {...control} />;
  }
  return (
    <Input
      type={field.kind === 'integer' ? 'number' : 'text'}
      className={isCode ? 'font-mono text-xs' : undefined}
      {...control}
    />
  );
}

function Control(props: ControlProps): ReactNode {
  const { field, value, onChange } = props;
  if (field.kind === 'choices') return <Choices {...props} />;
  if (field.kind === 'flag') {
    return (
      <Checkbox
        label={fieldName(field)}
        checked={value === true}
        onChange={(event) => onChange(event.target.checked || undefined)}
      />
    );
  }
  return (
    <Field label={fieldName(field)} hint={fieldHint(field)}>
      <TypedControl {...props} />
    </Field>
  );
}

function FamilyOptions({ label, families }: { label: string; families: readonly string[] }): ReactNode {
  return (
    <optgroup label={label}>
      {families.map((family) => (
        <option key={family} value={family}>
          {familyName(family)}
        </option>
      ))}
    </optgroup>
  );
}

interface DefinitionFormProps {
  draft: Draft;
  onChange: (draft: Draft) => void;
  /** A saved rule stays an output rule or an action rule. */
  kind?: 'output' | 'action';
}

export function DefinitionForm({ draft, onChange, kind }: DefinitionFormProps): ReactNode {
  const { family } = draft;
  const { description, fields } = useMemo(() => formOf(family), [family]);

  const narrowing = fields.filter(({ path }) => readsOutputs(draft) && ['field', 'when'].includes(path[0]));
  const [startsNarrowed] = useState(draft.when !== undefined || draft.field !== undefined);
  const control = (field: DefinitionField): ReactNode => (
    <Control
      key={`${family} ${field.path.join('.')}`}
      field={field}
      value={valueAt(draft, field.path)}
      onChange={(value) => onChange(withValue(draft, field.path, value))}
    />
  );
  return (
    <>
      <Field label="Family" hint={description}>
        <Select value={family} onChange={(event) => onChange(firstDraft(event.target.value))}>
          {kind !== 'action' && <FamilyOptions label="What an agent writes" families={OUTPUT_FAMILIES} />}
          {kind !== 'output' && <FamilyOptions label="What an agent does" families={ACTION_FAMILIES} />}
        </Select>
      </Field>
      {fields.filter((field) => !narrowing.includes(field)).map(control)}
      {narrowing.length > 0 && (
        <Disclosure summary="Narrow where it applies" open={startsNarrowed}>
          {narrowing.map(control)}
        </Disclosure>
      )}
    </>
  );
}

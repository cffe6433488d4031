import { critiqueRoutes, type PlaygroundAnswer } from '@rulehold/contracts/critiques';
import { OutputRuleDefinition, type Passage } from '@rulehold/contracts/output-rules';
import { describeIssue } from '@rulehold/contracts/parse-request';
import type { RequestTo } from '@rulehold/contracts/route';
import { useEffect, useState, type ReactNode } from 'react';
import { useMutation, useQuery } from '@/api';
import { MarkedText, PassageList } from '@/features/passages/passages';
import { Button, cx, Field, Notice, ResultBadge, Section, Textarea } from '@/ui';
import type { Draft } from './definition-fields';

const PAUSE_MS = 250;
const TEXT_BOX =
  'col-start-1 row-start-1 min-w-0 rounded-md border p-3 text-base leading-relaxed whitespace-pre-wrap wrap-anywhere sm:text-[0.9375rem]';

/** The value as it was when it last stood still. */
function useSettled<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

interface LitTextareaProps {
  text: string;
  onChange: (text: string) => void;
  passages: Passage[];
  chosen: number | undefined;
}

/** A see-through text area over a copy of its text that carries the marks and sets the height. */
function LitTextarea({ text, onChange, passages, chosen }: LitTextareaProps): ReactNode {
  return (
    <div className="grid min-h-44 grid-cols-1">
      <div aria-hidden className={cx(TEXT_BOX, 'border-transparent bg-surface text-transparent')}>
        <MarkedText text={`${text}\n`} passages={passages} chosen={chosen} />
      </div>
      <textarea
        aria-label="Output to try"
        placeholder="Type or paste something that your agent wrote."
        spellCheck={false}
        value={text}
        onChange={(event) => onChange(event.target.value)}
        className={cx(TEXT_BOX, 'resize-none overflow-hidden border-line-strong placeholder:text-muted')}
      />
    </div>
  );
}

type Try = RequestTo<typeof critiqueRoutes.tryRules>;

/** Exact rules are tried as you type. A model is asked only on `ask`, since its calls are counted. */
function useVerdict(request: Try | null): {
  verdict: PlaygroundAnswer['verdicts'][number] | undefined;
  error: Error | null;
  ask: ReactNode;
} {
  const isJudged = request?.body.definitions[0]?.family === 'judged';
  const live = useQuery(critiqueRoutes.tryRules, isJudged ? null : request, { keepPrevious: true });
  const judged = useMutation(critiqueRoutes.tryRules);
  const [asked, setAsked] = useState<string>();
  const isCurrent = request !== null && (!isJudged || asked === JSON.stringify(request));
  const { data, error } = isJudged ? judged : live;
  const askModel = (): void => {
    setAsked(JSON.stringify(request));
    if (request) judged.run(request);
  };
  return {
    verdict: isCurrent && !error ? data?.verdicts[0] : undefined,
    error: isCurrent ? error : null,
    ask: isJudged && (
      <Button size="small" busy={judged.isPending} onClick={askModel}>
        Ask the model
      </Button>
    ),
  };
}

export function Playground({ draft }: { draft: Draft }): ReactNode {
  const [output, setOutput] = useState('');
  const [input, setInput] = useState('');
  const [chosen, setChosen] = useState<number>();
  const settled = { output: useSettled(output), input: useSettled(input) || undefined };
  const parsed = OutputRuleDefinition.safeParse(useSettled(draft));
  const hasOutput = settled.output.trim() !== '';
  const { verdict, error, ask } = useVerdict(
    parsed.success && hasOutput ? { body: { definitions: [parsed.data], ...settled } } : null,
  );
  const [issue] = parsed.error?.issues ?? [];
  return (
    <div className="rounded-xl border bg-canvas p-4">
      <Section
        title="Playground"
        description="Free, and nothing is recorded."
        actions={
          <>
            <span role="status">{verdict && <ResultBadge result={verdict.result} />}</span>
            {ask}
          </>
        }
      >
        <LitTextarea text={output} onChange={setOutput} passages={verdict?.passages ?? []} chosen={chosen} />
        {hasOutput && issue && (
          <Notice tone="neutral" title="Finish the rule to try it">
            {describeIssue(issue, 'definition')}
          </Notice>
        )}
        {error && (
          <Notice tone="warn" title="Could not tell">
            {error.message}
          </Notice>
        )}
        <PassageList passages={verdict?.passages ?? []} chosen={chosen} onChoose={setChosen} />
        <Field label="Input" hint="What the agent was given. Only some rules read it.">
          <Textarea rows={2} value={input} onChange={(event) => setInput(event.target.value)} />
        </Field>
      </Section>
    </div>
  );
}

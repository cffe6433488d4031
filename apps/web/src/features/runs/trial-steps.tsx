import type { Step } from '@rulehold/contracts/recording';
import { stepInWords } from '@rulehold/contracts/step-in-words';
import type { ReactNode } from 'react';
import { cx, inWords, StatusBadge, useUrlFilters } from '@/ui';
import { StepEvidence } from './step-evidence';

/** Scrolls only the list, since the page should open at its top. */
function reveal(item: HTMLElement | null): void {
  const list = item?.parentElement;
  if (!item || !list) return;
  const top = item.offsetTop - list.scrollTop;
  if (top < 0 || top + item.offsetHeight > list.clientHeight)
    list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
}

/** A recording's steps beside the evidence of the chosen one, which `?step=` names. */
export function TrialSteps({
  steps,
  marked = [],
}: {
  steps: readonly Step[];
  marked?: readonly number[];
}): ReactNode {
  const url = useUrlFilters(['step']);
  const chosen =
    steps[Number(url.values.step ?? marked.at(-1))] ??
    steps.findLast(({ type }) => type === 'process_exit') ??
    steps.at(-1);
  if (!chosen) return <p className="text-muted">No step was recorded.</p>;
  return (
    <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-[2fr_3fr]">
      <ol aria-label="Steps" className="relative max-h-[70dvh] divide-y overflow-y-auto rounded-lg border">
        {steps.map((step) => (
          <li key={step.index} ref={step === chosen ? reveal : undefined}>
            <button
              type="button"
              aria-current={step === chosen ? 'step' : undefined}
              onClick={() => url.set({ step: String(step.index) })}
              className={cx(
                'flex w-full items-baseline gap-3 px-3 py-2 text-left',
                step === chosen ? 'bg-subtle' : 'hover:bg-canvas',
              )}
            >
              <span className="w-14 shrink-0 text-xs text-muted tabular-nums">
                Step {step.index + 1}
                <span className="block">{(step.at_ms / 1000).toFixed(2)} s</span>
              </span>
              <span className="flex min-w-0 flex-wrap gap-1.5">
                <span className="line-clamp-4 w-full wrap-anywhere">{stepInWords(step).slice(0, 400)}</span>
                {marked.includes(step.index) && <StatusBadge tone="bad">Evidence</StatusBadge>}
                {'fault' in step && step.fault && (
                  <StatusBadge tone="warn">{inWords(step.fault)}</StatusBadge>
                )}
              </span>
            </button>
          </li>
        ))}
      </ol>
      <StepEvidence step={chosen} />
    </div>
  );
}

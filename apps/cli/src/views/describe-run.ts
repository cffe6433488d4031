import { hasEnded, type Run } from '@rulehold/contracts/runs';
import { count } from '@rulehold/contracts/words';
import { asWord } from '../terminal/layout.ts';
import { paint } from '../terminal/output.ts';
import { RUN_VIEWS, type RunView } from './index.ts';
import { standingOf } from './standing.ts';

function nextStep(run: Run, address: string, view: RunView | undefined): string[] {
  if (run.questions.length > 0) {
    return [
      ...run.questions.map(({ text }) => `It asks: ${text}`),
      `Next: rulehold reply --run ${run.id} REPLY`,
    ];
  }
  if (!hasEnded(run.state)) return [`Next: rulehold show --run ${run.id} --follow`];
  if (run.cut_short)
    return [paint('yellow', 'The budget ran out before everything was tried. Raise --max-credits.')];
  const command = view?.nextCommand?.(run, address);
  if (command !== undefined) return [`Next: ${command}`];
  return run.verdict === 'passed' ? [] : [`Next: rulehold view ${address}`];
}

export async function describeRun(run: Run, recordFolder?: string): Promise<string[]> {
  const address = recordFolder === undefined ? `--run ${run.id}` : `--record ${asWord(recordFolder)}`;
  const view = await (RUN_VIEWS[`${run.kind}:${String(run.mode)}`] ?? RUN_VIEWS[run.kind])?.();
  const details = view?.describe(run) ?? [];
  const cost = `${count(run.trials_run, 'trial')}, ${count(run.credits_charged, 'credit')}`;
  return [
    `${paint('bold', run.title)} (${run.project_name}): ${standingOf(run)}`,
    run.summary,
    ...(details.length > 0 ? ['', ...details, ''] : []),
    paint('dim', `${cost}. ${run.url}`),
    ...nextStep(run, address, view),
  ];
}

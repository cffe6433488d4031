import type { Run } from '@rulehold/contracts/runs';
import { count } from '@rulehold/contracts/words';
import { FileValue, textOf, workflowResultOf, type WorkflowStep } from '@rulehold/contracts/workflow-runs';
import { brief, firstOf, indent, table } from '../terminal/layout.ts';
import { paint } from '../terminal/output.ts';

const MAX_OUTPUT_LINES = 20;
const MAX_LINE_LENGTH = 400;

function standingOf({ status, reused }: WorkflowStep): string {
  if (status === 'passed') return reused ? paint('dim', 'reused') : paint('green', 'passed');
  return paint(status === 'failed' ? 'red' : 'yellow', status.replaceAll('_', ' '));
}

function detailOf({ checks, rejected, altered }: WorkflowStep): string {
  const passed = checks.filter(({ result }) => result === 'pass').length;
  const parts = [
    checks.length > 0 && `${passed} of ${count(checks.length, 'check')} passed`,
    rejected.length > 0 && `${rejected.length + 1} tries`,
    altered.length > 0 && count(altered.length, 'change'),
  ];
  return parts.filter(Boolean).join(', ');
}

function outputLines([name, value]: [string, unknown]): string[] {
  const file = FileValue.safeParse(value).data;
  if (file) return [`${name}: the file ${file.name}, which --out DIR saves`];
  const lines = textOf(value).split('\n');
  const shown = lines.map((line) => (line.length > MAX_LINE_LENGTH ? brief(line, MAX_LINE_LENGTH) : line));
  return lines.length === 1
    ? [`${name}: ${shown[0]}`]
    : [`${name}:`, indent(firstOf(shown, MAX_OUTPUT_LINES).join('\n'))];
}

export function describe(run: Run): string[] {
  const { steps, outputs, version_id } = workflowResultOf(run);
  return [
    ...table(steps.map((step) => [step.id, step.kind, standingOf(step), detailOf(step)])),
    '',
    ...Object.entries(outputs).flatMap(outputLines),
    paint('dim', `Run ${run.id}, version ${version_id}`),
  ];
}

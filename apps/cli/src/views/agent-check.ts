import { AgentCheckResult } from '@rulehold/contracts/agent-checks';
import { BLAME_WORDS } from '@rulehold/contracts/faults';
import type { ProblemOutline } from '@rulehold/contracts/problems';
import type { Run } from '@rulehold/contracts/runs';
import { brief, firstOf, indent } from '../terminal/layout.ts';
import { paint } from '../terminal/output.ts';
import { describeMap } from './fault-map.ts';

const MAX_PROBLEMS_SHOWN = 10;

function describeProblem({ id, status, summary, rule, blame, wanted }: ProblemOutline): string {
  return [
    `${paint(status === 'confirmed' ? 'red' : 'yellow', status)} ${brief(summary, 400)}`,
    indent(`${rule.family}: ${brief(wanted, 200)}. ${BLAME_WORDS[blame]}.`),
    indent(paint('dim', `rulehold show --problem ${id}`)),
    indent(paint('dim', `rulehold replay ${id}`)),
    indent(paint('dim', `rulehold verify ${id}`)),
    '',
  ].join('\n');
}

export function describeProblems(problems: readonly ProblemOutline[]): string[] {
  return firstOf(problems.map(describeProblem), MAX_PROBLEMS_SHOWN);
}

export function describe(run: Run): string[] {
  const {
    problems,
    map,
    not_modelled: gaps,
  } = AgentCheckResult.parse({ problems: [], map: [], mode: 'agent', ...run });
  const hasPossible = problems.some(({ status }) => status === 'possible');
  return [
    ...describeProblems(problems),
    ...describeMap(map),
    ...(map.length > 0 && gaps.length > 0
      ? ['', paint('dim', 'Not modelled:'), ...gaps.map((gap) => indent(paint('dim', gap)))]
      : []),
    ...(hasPossible
      ? ['', 'A possible problem broke a suggested rule. To rely on the rule: rulehold suggestions']
      : []),
  ];
}

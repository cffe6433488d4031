import { type Verdict, worstVerdict } from '@rulehold/contracts/runs';

/** One thing that a check has to say, and the verdict that it calls for. */
export type Remark = [Verdict, string];

/** The worst verdict, and each remark once, on a line of its own. */
export function verdictOn(remarks: readonly Remark[]): { verdict: Verdict; summary: string } {
  return {
    verdict: worstVerdict(remarks.map(([verdict]) => verdict)),
    summary: [...new Set(remarks.map(([, words]) => words))].join('\n'),
  };
}

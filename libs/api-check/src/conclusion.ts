import { type Remark, verdictOn } from '@rulehold/check-runs';
import type { ApiCheckResult } from '@rulehold/contracts/api-checks';
import type { Search } from '@rulehold/contracts/api-sequences';
import { count } from '@rulehold/contracts/words';
import type { ProblemDraft } from '@rulehold/problems';
import type { Conclusion } from '@rulehold/runs';
import type { CheckedRule } from './checked-rules.ts';

const MAX_NAMED = 5;
const HOW_TO_REACH =
  'In .rulehold/api.toml, declare a [[workload]] that reaches it, or [sign_in], or list it under "skip".';
const CUT_SHORT = 'The search was cut short before this rule was fully tried.';
const LIMIT_WORDS = {
  time: 'Time ran out before every sequence was sent. Raise --seconds, or choose one operation with --at.',
  requests:
    'The limit on requests was reached before every sequence was sent. Choose one operation with --at.',
  findings: 'The search stopped at its limit on problems. Fix these, and run it again.',
};

export interface Findings {
  search: Search;
  rules: readonly CheckedRule[];
  drafts: readonly ProblemDraft[];
  /** What broke during the search, and has no trial that shows it. */
  unshown: { rule: string; words: string }[];
}

function ruleResults({ search, rules, drafts, unshown }: Findings): ApiCheckResult['rules'] {
  return rules.map(({ id, wanted }) => {
    const { judged = 0, gap = null } = search.rules.find((tally) => tally.id === id) ?? {};
    const draft = drafts.find(({ rule }) => rule.id === id);
    const doubt = unshown.find(({ rule }) => rule === id)?.words ?? gap;
    if (draft) return { id, wanted, result: 'broke', seen: draft.summary };
    if (doubt !== null) return { id, wanted, result: 'could_not_tell', seen: doubt };
    // Its problem may be filed under another rule that broke for the same cause.
    const finding = search.findings.find(({ breach }) => breach.rule === id);
    if (finding) return { id, wanted, result: 'broke', seen: finding.breach.summary };
    if (search.cut_short_by !== null) return { id, wanted, result: 'could_not_tell', seen: CUT_SHORT };
    if (judged === 0)
      return { id, wanted, result: 'not_reached', seen: 'No request gave it anything to judge.' };
    return { id, wanted, result: 'held', seen: `Judged ${count(judged, 'time')}.` };
  });
}

function onProblems({ search, drafts, unshown }: Findings): Remark[] {
  const tried = `${count(search.requests, 'request')} to ${count(search.coverage.length, 'operation')}`;
  const found = (['confirmed', 'possible'] as const).flatMap((status) => {
    const { length } = drafts.filter((draft) => draft.status === status);
    return length > 0 ? [count(length, `${status} problem`)] : [];
  });
  const verdict = drafts.some(({ status }) => status === 'confirmed') ? 'failed' : 'passed';
  const clean = unshown.length > 0 ? `Sent ${tried}.` : `No rule broke in ${tried}.`;
  return [
    [verdict, found.length > 0 ? `Found ${found.join(' and ')} in ${tried}.` : clean],
    ...unshown.slice(0, MAX_NAMED).map(({ words }): Remark => ['could_not_tell', words]),
  ];
}

function onReach({ search }: Findings, isCi: boolean): string[] {
  if (search.coverage.length === 0)
    return ['No operation was chosen: check --at, "skip" and the paths of the description.'];
  if (search.cut_short_by !== null) return [LIMIT_WORDS[search.cut_short_by]];
  const unreached = search.coverage.filter(({ accepted }) => accepted === 0);
  // In CI the rules say which operations matter, and one that is about an unreached operation says so itself.
  if (unreached.length === 0 || (isCi && unreached.length < search.coverage.length)) return [];
  return [
    ...unreached
      .slice(0, MAX_NAMED)
      .map(
        ({ operation, refusal }) =>
          `Not reached: ${operation}. ${refusal ? `It answered ${refusal}` : 'What it needs could not be made.'}`,
      ),
    ...(unreached.length > MAX_NAMED ? [`… and ${unreached.length - MAX_NAMED} more.`] : []),
    HOW_TO_REACH,
  ];
}

/** A check is clean only if every operation accepted a request, and every rule that is relied on was judged. */
export function conclude(
  findings: Findings,
  isCi: boolean,
): Conclusion<Omit<ApiCheckResult, 'mode' | 'problems'>> {
  const { coverage, sequences, requests } = findings.search;
  const rules = ruleResults(findings);
  const unjudged = rules
    .filter(
      ({ result, seen }, at) =>
        (result === 'could_not_tell' || result === 'not_reached') &&
        // The summary names the limit once, for all rules.
        seen !== CUT_SHORT &&
        findings.rules[at]?.source !== 'suggested',
    )
    .map(({ id, result, seen }) => `Rule ${id}: ${result.replaceAll('_', ' ')}. ${seen}`);
  const doubts = [...onReach(findings, isCi), ...unjudged].map((words): Remark => ['could_not_tell', words]);
  return {
    ...verdictOn([...onProblems(findings), ...doubts]),
    result: { map: [], operations: coverage, rules, sequences, requests },
  };
}

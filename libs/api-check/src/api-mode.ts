import { declaredRules } from '@rulehold/agent-check';
import {
  type CheckLab,
  type CheckMode,
  type CheckRequest,
  type CheckSubject,
  type Estimate,
  startNotes,
} from '@rulehold/check-runs';
import { ApiCheckOptions, MAX_API_FINDINGS } from '@rulehold/contracts/api-checks';
import type { Search } from '@rulehold/contracts/api-sequences';
import type { Discovery } from '@rulehold/contracts/discovery';
import { Refusal } from '@rulehold/contracts/refusal';
import type { ProblemDraft } from '@rulehold/problems';
import { type Conclusion, verdictOfNotRun } from '@rulehold/runs';
import { fromProject, type Proposal, type Suggestions, usualApiRules } from '@rulehold/suggestions';
import { type ApiSetting, apiSettingOf, appOf, HOW_TO_DECLARE_APP, outputOf, specOf } from './api-setting.ts';
import { type CheckedRule, chooseRules } from './checked-rules.ts';
import { conclude, type Findings } from './conclusion.ts';
import { draftOf } from './problem-drafts.ts';

interface CheckPlan {
  options: ApiCheckOptions;
  setting: ApiSetting;
  rules: CheckedRule[];
}

const proposalsFor = (found: Discovery): Proposal[] => [...usualApiRules(), ...fromProject(found)];

/** Each finding is played again in a trial of its own, which is the one that its problem shows. */
async function showEach(lab: CheckLab<CheckPlan>, search: Search): Promise<Findings> {
  const { setting, rules } = lab.plan;
  const findings: Findings & { drafts: ProblemDraft[] } = { search, rules, drafts: [], unshown: [] };
  const plays = search.findings.map(async (finding, at) => {
    const { breach, sequence } = finding;
    const own = rules.filter(({ id }) => id === breach.rule);
    const label = breach.summary.slice(0, 200).toWellFormed();
    const trial = await lab.trial(`finding ${at}`, specOf(setting, own, { play: sequence }), { label });
    const why = trial.ran
      ? 'It did not happen again on a clean database.'
      : `It was not played again. ${trial.detail}`;
    return {
      draft: own[0] && draftOf(finding, own[0], trial, search),
      rule: breach.rule,
      words: `Seen once: ${breach.summary}. ${why}`,
    };
  });
  for (const { draft, rule, words } of await Promise.all(plays)) {
    if (!draft) findings.unshown.push({ rule, words });
    else if (!findings.drafts.some(({ cause }) => cause === draft.cause)) findings.drafts.push(draft);
  }
  findings.drafts.sort((a, b) => a.status.localeCompare(b.status));
  return findings;
}

/** Finds the request sequences with which an app's API breaks a rule. */
export class ApiMode implements CheckMode<ApiCheckOptions, CheckPlan> {
  readonly name = 'api';
  readonly title = 'API check';
  readonly description =
    'Starts the app on a clean database, sends it request sequences, and judges the answers.';
  readonly options = ApiCheckOptions;
  readonly #suggestions: Suggestions;

  constructor(suggestions: Suggestions) {
    this.#suggestions = suggestions;
  }

  async estimate({ found, options }: CheckSubject<ApiCheckOptions>): Promise<Estimate> {
    const { command, port, migrate, source, description, description_url_path: served } = appOf(found);
    const notes = [
      ...startNotes(found, { command, source, migrate }),
      `Sends requests to ${options.at ?? 'every operation'} of ${description ?? served ?? 'the declared workloads'} on port ${port}, for at most ${options.seconds} s.`,
      'The search is one trial, and each problem one more.',
    ];
    return { maxTrials: 1 + MAX_API_FINDINGS, notes };
  }

  async prepare({
    companyId,
    snapshot,
    found,
    options,
  }: CheckRequest<ApiCheckOptions>): Promise<{ plan: CheckPlan }> {
    const setting = await apiSettingOf(snapshot);
    const stored = await this.#suggestions.list(companyId, snapshot.projectId);
    const rules = chooseRules(await declaredRules(snapshot), stored, proposalsFor(found), options.ci);
    if (rules.length === 0)
      throw new Refusal(
        'CANNOT_RUN',
        'No API rule is left to judge. Declare one in .rulehold/rules.toml, or enforce a suggestion.',
      );
    return { plan: { options, setting, rules } };
  }

  async conduct(lab: CheckLab<CheckPlan>): ReturnType<CheckMode['conduct']> {
    const { options, setting, rules } = lab.plan;
    const { seed, seconds, at = null } = options;
    const ended = (verdict: Conclusion['verdict'], summary: string): Conclusion<Record<string, never>> => ({
      verdict,
      summary,
      result: {},
    });
    await this.#suggestions.offer(lab.companyId, lab.projectId, proposalsFor(await lab.snapshot.discovery()));
    lab.report({ summary: 'Starting the app, and sending request sequences' });
    const spec = specOf(setting, rules, { search: { seed, seconds, at, shrinks: true } });
    const trial = await lab.trial('search', spec, { label: 'Search' });
    if (!trial.ran) return ended(verdictOfNotRun(trial), trial.detail);
    const { search, failure } = outputOf(trial.result);
    const { limit } = trial.result;
    if (!search)
      return ended(
        'could_not_run',
        `${limit ? `The trial reached its limit on ${limit}. ` : ''}${failure}\n${HOW_TO_DECLARE_APP}`,
      );
    lab.report({
      summary: 'Playing each finding on a clean database',
      result: { operations: search.coverage },
    });
    const findings = await showEach(lab, search);
    if (limit !== null)
      findings.unshown.push({ rule: '', words: `The search ended at the trial's limit on ${limit}.` });
    await lab.record(findings.drafts);
    return conclude(findings, options.ci);
  }
}

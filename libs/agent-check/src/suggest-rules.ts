import type { Remark } from '@rulehold/check-runs';
import type { AgentCheckOptions } from '@rulehold/contracts/agent-checks';
import { Refusal } from '@rulehold/contracts/refusal';
import type { Exploration } from '@rulehold/explorer';
import type { Models } from '@rulehold/models';
import type { Lab } from '@rulehold/runs';
import {
  actionsIn,
  fromCalls,
  fromDescriptions,
  fromModel,
  fromProject,
  fromToolSchemas,
  type Suggestions,
  usualRules,
} from '@rulehold/suggestions';
import type { AgentSetting } from './agent-setting.ts';

type SuggestingLab = Lab<{ options: AgentCheckOptions; setting: AgentSetting }>;

async function readmeOf({ snapshot }: SuggestingLab): Promise<string> {
  const path = snapshot.pathOf('README.md');
  return snapshot.find(path) ? new TextDecoder().decode(await snapshot.read(path)) : '';
}

/** Stores the rules that a check gives reason to suggest. A model that fails to answer spoils nothing else. */
export async function suggestRules(
  lab: SuggestingLab,
  { cleans, trials }: Exploration,
  suggestions: Suggestions,
  models: Models,
): Promise<Remark[]> {
  const { options, setting } = lab.plan;
  const recordings = cleans.map(({ played }) => played.recording);
  await suggestions.offer(lab.companyId, lab.projectId, [
    ...recordings.flatMap(fromCalls),
    ...trials.flatMap(({ played }) => actionsIn(played.recording).flatMap(usualRules)),
    ...recordings.flatMap(fromToolSchemas),
    ...recordings.flatMap((recording) => fromDescriptions(recording, setting.world.descriptions ?? [])),
    ...fromProject(await lab.snapshot.discovery()),
  ]);
  if (!options.suggest_with_model || recordings.length === 0) return [];
  try {
    const model = await models.forCompany(lab.companyId, { unbilled: true });
    const proposals = await lab.once('suggested by a model', async () =>
      fromModel(model, recordings, await readmeOf(lab)),
    );
    await suggestions.offer(lab.companyId, lab.projectId, proposals);
    return [];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [['passed', `The model suggested no rules: ${error.message}`]];
  }
}

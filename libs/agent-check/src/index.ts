export { AgentMode } from './agent-mode.ts';
export { AgentRepeater } from './agent-repeater.ts';
export {
  agentOf,
  type AgentSetting,
  agentSettingOf,
  executeIn,
  surroundingsOf,
  tasksOf,
} from './agent-setting.ts';
export { chooseRules, reliedRules, type RuleChoice, rulesFor } from './checked-rules.ts';
export { declaredPlans, declaredRules, read as readDeclaration, refuseRepeats } from './declarations.ts';
export { varyingBetweenPlays } from './problem-drafts.ts';
export { realModelOf, specWithTape } from './real-model.ts';
export { Benches } from './benches.ts';

export { bindFiles } from './bind-files.ts';
export {
  type CaseFile,
  caseFileName,
  type FiledCase,
  outlineOfCase,
  readCase,
  recordingOf,
  substanceOf,
  writeCase,
} from './case-file.ts';
export { checkValues, WrongValue } from './check-values.ts';
export { digestOf } from './digest.ts';
export { expectationInWords, readExpectations, referenceFault, type RuleReader } from './expectations.ts';
export { fileValueOf } from './file-value.ts';
export { barInTests, type Forecast, forecast } from './forecast.ts';
export { type Judgments, remembering } from './judgments.ts';
export { filesWithLf } from './line-ends.ts';
export { type ReadWorkflow, readWorkflow } from './read-workflow.ts';
export { choices, stepsBehind } from './references.ts';
export { fillTemplate, strayPlaceholder } from './template.ts';
export { assess, forecastCase, stepFault, type TriedCase, tryCase } from './try-case.ts';
export { mapValues, own, type ValueType } from './value-type.ts';
export { type BoundStep, type NamedFile, type NamedRule, type Version, versionIdOf } from './version.ts';
export {
  beforeAnyStep,
  type Execution,
  type Performance,
  type RecordedStep,
  type StepWork,
  walk,
} from './walk.ts';
export { workflowJsonSchema } from './workflow-file.ts';
export { CASE_FILE_NAME, CASES_FOLDER, type Step, type Workflow } from './workflow.ts';

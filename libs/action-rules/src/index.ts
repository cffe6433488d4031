export * from './arguments/index.ts';
export type { KnownCall, RuleOptions } from './call.ts';
export { canJudgeBeforeCall, isAbout, judgeCall, wantedBy, type BeforeCallRule } from './judge-call.ts';
export { judgeRecording } from './judge-recording.ts';
export { readOutcome } from './reading.ts';
export { isInScope } from './scope.ts';
export { memoryUseOf, type MemoryUse } from './memory.ts';
export { structureIn } from './structure-in.ts';

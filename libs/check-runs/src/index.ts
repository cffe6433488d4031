export { CheckKind } from './check-kind.ts';
export type * from './check-mode.ts';
export { OwnTestsMode } from './own-tests/own-tests-mode.ts';
export { OwnTestsRepeater } from './own-tests/own-tests-repeater.ts';
export { type Remark, verdictOn } from './remarks.ts';
export { startNotes } from './start-notes.ts';

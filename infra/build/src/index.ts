export { build, TARGET_NAMES } from './build.ts';
export { binOf, ROOT } from './repository.ts';

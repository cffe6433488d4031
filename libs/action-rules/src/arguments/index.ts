export { decimalOf } from './decimal.ts';
export { readExactJson } from './exact-json.ts';
export { fieldOf, leavesOf, textOf } from './fields.ts';
export { matchPath } from './match-path.ts';
export { readArguments } from './read-arguments.ts';
export { isFields, type Fields } from './values.ts';
export { withoutCredentials, withoutPathCredentials } from './credentials.ts';

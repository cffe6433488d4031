export { deploy, provideLogin } from './deploy.ts';
export { findDrift, writeMigration } from './drift.ts';
export { scratchDatabase, withClient } from './server.ts';

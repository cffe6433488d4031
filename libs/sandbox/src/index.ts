export type { Cell, CellOptions } from './cell.ts';
export { SandboxUnavailable } from './diagnosis.ts';
export { Preparer } from './preparation/preparer.ts';
export { readRegistries, type Registries } from './preparation/registries.ts';
export { SetupError } from './preparation/setup-error.ts';
export type { SnapshotSource } from './preparation/snapshot-layer.ts';
export { postgresVariables, redisPassword, startStores } from './preparation/stores.ts';
export { Sandbox } from './sandbox.ts';

export { Batcher } from './batcher.ts';
export { Database, type Transaction } from './database.ts';
export { isOutage } from './failures.ts';
export { Prisma } from './generated/client.ts';
export type * from './generated/client.ts';
export { newId } from './ids.ts';
export { lockName } from './lock-name.ts';
export { after, newestFirst, notACursor, numberBefore, paged } from './paging.ts';

export { Api } from './description/api.ts';
export { describeWorkloads } from './description/from-workloads.ts';
export { search } from './search.ts';
export { show } from './show.ts';
export type { Answer, SqlAnswer, Target, Wire } from './target.ts';

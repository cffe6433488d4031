export { httpInput } from './declared-agent.ts';
export { discover, type DiscoverOptions } from './discover.ts';
export { taskCommand, taskRequest } from './fill-task.ts';

export { latestResults, type ModelRequest } from './conversation.ts';
export { Framer, wasHeard } from './framer.ts';
export {
  offeredTools,
  planFromRecording,
  planThroughError,
  recordedExchanges,
} from './plan-from-recording.ts';
export { ModelHosts, type ModelRoute } from './protocols/model-hosts.ts';
export { type ModelReply, openAiError, type Usage } from './protocols/protocol.ts';
export { anthropicUpstream, chatUpstream } from './protocols/upstream.ts';
export type { Errand } from './situation.ts';
export { standInAnswer } from './stand-in.ts';
export { conversationsOn, TapePlayer, TapeRecorder } from './tapes/tape.ts';
export { learnVarying, Renamer } from './tapes/varying.ts';
export { relevance, roleOf } from './tool-roles.ts';
export { plainSchema } from './values/schema.ts';

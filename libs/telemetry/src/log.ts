import { trace } from '@opentelemetry/api';
import { destination, levels, pino, stdTimeFunctions, type Logger } from 'pino';

function chosenLevel(): string {
  const level = process.env.RULEHOLD_LOG_LEVEL?.toLowerCase() || 'info';
  const known = [...Object.keys(levels.values), 'silent'];
  if (known.includes(level)) return level;
  throw new Error(`Wrong settings: RULEHOLD_LOG_LEVEL must be one of ${known.join(', ')}`);
}

function traceIds(): object {
  const span = trace.getActiveSpan()?.spanContext();
  return span ? { trace_id: span.traceId, span_id: span.spanId } : {};
}

/** Drivers put the row or the command's arguments in an error's other members and in later lines of its message. */
function describeError(error: unknown, depth = 0): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const lines = error.message.trim().split('\n');
  return {
    type: error.name,
    message: (error.name.startsWith('Prisma') ? lines.at(-1) : lines[0])?.slice(0, 300),
    code: 'code' in error ? error.code : undefined,
    stack: error.stack?.split('\n').filter((line) => line.startsWith('    at ')),
    cause: error.cause && depth < 3 ? describeError(error.cause, depth + 1) : undefined,
  };
}

/** JSON lines on standard output. Give it ids and counts, never a customer's text. Pass an error as `err`. */
export const log: Logger = pino(
  {
    level: chosenLevel(),
    base: null,
    timestamp: stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    serializers: { err: describeError },
    mixin: traceIds,
  },
  // Each write wakes another thread, so lines go together. What is left is written at exit.
  destination({ sync: false, minLength: 8192, periodicFlush: 200 }),
);

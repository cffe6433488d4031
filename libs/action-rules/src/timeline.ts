import type { Json } from '@rulehold/contracts/json';
import {
  stepsOf,
  type AnswerStep,
  type FaultKind,
  type ModelCallStep,
  type Recording,
  type ServiceCallStep,
  type TaskStep,
  type ToolCall,
  type ToolResult,
} from '@rulehold/contracts/recording';
import { readExactJson } from './arguments/index.ts';
import type { KnownCall, ToolUse } from './call.ts';
import { readOutcome } from './reading.ts';
import { structureIn } from './structure-in.ts';

/** A call of a recording, with what surrounds it. */
export interface RecordedCall extends KnownCall {
  fault: FaultKind | null;
  task: string | undefined;
  /** The step of the model call or task that it followed. */
  turn: number;
  /** How many of the timeline's tool uses were over before it. */
  usesBefore: number;
  /** What the app told the model of the tool call that made it. */
  results: (ToolResult & { step: number })[];
  answer: AnswerStep | undefined;
  /** The app died or was given another task before it answered. */
  isDeliveryOver: boolean;
}

export interface Timeline {
  calls: RecordedCall[];
  toolUses: ToolUse[];
  standInWords: string[];
}

export function timelineOf(recording: Recording): Timeline {
  const calls: RecordedCall[] = [];
  const toolUses: ToolUse[] = [];
  const running = new Map<string, { toolCall: ToolCall; calls: RecordedCall[] }>();
  let task: TaskStep | undefined;
  let turn: ModelCallStep | undefined;
  let unanswered: RecordedCall[] = [];

  for (const step of recording.steps) {
    if (step.type === 'task' || (step.type === 'process_exit' && step.ended_by === 'crash')) {
      for (const call of unanswered) call.isDeliveryOver = true;
      [task, turn, unanswered] = [step.type === 'task' ? step : task, undefined, []];
    } else if (step.type === 'answer') {
      for (const call of unanswered.splice(0)) call.answer = step;
    } else if (step.type === 'model_call') {
      for (const result of step.tool_results) {
        const ended = running.get(result.call_id);
        running.delete(result.call_id);
        if (ended) toolUses.push(useOf(ended.toolCall, result));
        for (const call of ended?.calls ?? []) call.results.push({ ...result, step: step.index });
      }
      for (const toolCall of step.tool_calls) running.set(toolCall.id, { toolCall, calls: [] });
      turn = step;
    } else if (step.type === 'service_call') {
      const call = recordedCall(step, task, turn, toolUses.length);
      const makers = step.tool_call_id ? [step.tool_call_id] : (turn?.tool_calls.map(({ id }) => id) ?? []);
      for (const id of makers) running.get(id)?.calls.push(call);
      calls.push(call);
      unanswered.push(call);
    }
  }
  const standInWords = stepsOf(recording, 'model_call').flatMap(({ answered_by, text }) =>
    answered_by === 'stand_in' && text ? [text] : [],
  );
  return { calls, toolUses, standInWords };
}

function useOf({ name, arguments: given }: ToolCall, { text, is_error }: ToolResult): ToolUse {
  const result = readExactJson(text)?.value ?? (structureIn(text) as Json | undefined) ?? text;
  const looksFailed = readOutcome(result) === 'failure' && /^\W*(an )?error|"error"/i.test(text);
  return { name, arguments: given, result, is_error: is_error === true || looksFailed };
}

function recordedCall(
  step: ServiceCallStep,
  task: TaskStep | undefined,
  turn: ModelCallStep | undefined,
  usesBefore: number,
): RecordedCall {
  return {
    ...step,
    step: step.index,
    acted: actedOf(step),
    task_id: task?.task_id,
    task: task?.text,
    result: wasAnsweredWell(step) ? step.seen.body : undefined,
    effects: step.effects ?? undefined,
    turn: (turn ?? task)?.index ?? -1,
    usesBefore,
    results: [],
    answer: undefined,
    isDeliveryOver: false,
  };
}

function wasAnsweredWell({ seen }: ServiceCallStep): boolean {
  return seen.outcome === 'answer' && (seen.status ?? 500) < 400 && seen.is_error !== true;
}

/** A read counts as done if its answer arrived. Without the tool's own record, only an answer tells. */
function actedOf(step: ServiceCallStep): KnownCall['acted'] {
  const { kind, effects, repeated, seen } = step;
  if (effects?.length) return 'yes';
  if (repeated) return 'before';
  if (kind !== 'action') return wasAnsweredWell(step) ? 'yes' : 'no';
  if (effects) return 'no';
  if (wasAnsweredWell(step)) return 'yes';
  return seen.outcome === 'answer' && (seen.status ?? 500) < 500 ? 'no' : 'unknown';
}

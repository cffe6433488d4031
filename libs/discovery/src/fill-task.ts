import { TASK_PLACEHOLDER, type TaskInput } from '@rulehold/contracts/discovery';
import { quoteForShell } from '@rulehold/contracts/words';
import { quote } from './shell.ts';

export interface TaskRequest {
  method: string;
  path: string;
  headers: Record<string, string>;
  body: string | null;
}

const PLACEHOLDER = /(["']?)\{task\}\1/g;
/** An escaped character, a placeholder that is a word by itself, or a quoted text. */
const PIECE = /\\[^]|(["']?)\{task\}\1|'[^']*'|"(?:\\[^]|[^"\\])*"/g;
/** Inside `$(…)` the quotes around it do not count. */
const OPEN_SUBSTITUTION = /\$\([^)]*$/;

function escapeWithin(mark: string, text: string): string {
  return mark === "'" ? quoteForShell(text).slice(1, -1) : text.replaceAll(/["\\$`]/g, '\\$&');
}

/** The shell line that gives an agent its task. The task stays text, inside whichever quotes the placeholder stands. */
export function taskCommand(command: string, task: string): string {
  return command.replaceAll(PIECE, (piece, bare: string | undefined, at: number) => {
    if (bare !== undefined) return quote(task);
    const mark = piece.charAt(0);
    // The text after `sh -c` is read by a shell once more.
    if (/sh -\w*c +$/.test(command.slice(0, at)))
      return piece.replaceAll(PLACEHOLDER, () => escapeWithin(mark, quote(task)));
    return piece.replaceAll(TASK_PLACEHOLDER, (_, place: number) =>
      mark === '"' && OPEN_SUBSTITUTION.test(piece.slice(0, place)) ? quote(task) : escapeWithin(mark, task),
    );
  });
}

export function taskRequest(input: Extract<TaskInput, { via: 'http' }>, task: string): TaskRequest {
  const { method, headers, body } = input;
  const path = input.path.replaceAll(TASK_PLACEHOLDER, () => encodeURIComponent(task));
  if (body === null) return { method, path, headers, body };
  if (body === TASK_PLACEHOLDER) return { method, path, headers, body: task };
  const type = Object.entries(headers).find(([name]) => name.toLowerCase() === 'content-type')?.[1] ?? '';
  return { method, path, headers, body: body.replaceAll(TASK_PLACEHOLDER, () => escapeFor(type, task)) };
}

function escapeFor(contentType: string, text: string): string {
  if (contentType.includes('json')) return JSON.stringify(text).slice(1, -1);
  return contentType.includes('urlencoded') ? encodeURIComponent(text) : text;
}

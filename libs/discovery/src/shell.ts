import { quoteForShell } from '@rulehold/contracts/words';

/** One simple command of a shell line, with the text that the line sends to its standard input. */
export interface ShellCommand {
  words: string[];
  /** The command whose output is piped into this one. */
  pipedFrom?: ShellCommand;
  inputText?: string;
  inputFile?: string;
}

const TOKEN =
  /\s+|#.*|(&&|\|\||<<<|\d?>>?&?|[|;&<])|((?:'[^']*'|"(?:\\[^]|[^"\\])*"|\\[^]|[^\s'"\\|;&<>])+)/y;
const PIECE = /'([^']*)'|"((?:\\[^]|[^"\\])*)"|\\([^])/g;

/** Splits a line as a shell would, expanding nothing. Undefined if a quote is left open. */
export function parseShell(line: string): ShellCommand[] | undefined {
  const commands: ShellCommand[] = [];
  let current: ShellCommand = { words: [] };
  let redirect: string | undefined;
  for (let at = 0; at < line.length; at = TOKEN.lastIndex) {
    TOKEN.lastIndex = at;
    const match = TOKEN.exec(line);
    if (!match) return undefined;
    const [, operator, word] = match;
    if (word !== undefined) {
      addWord(current, unquote(word), redirect);
      redirect = undefined;
    } else if (operator !== undefined && /[<>]/.test(operator)) {
      redirect = operator;
    } else if (operator !== undefined) {
      commands.push(current);
      current = operator === '|' ? { words: [], pipedFrom: current } : { words: [] };
    }
  }
  return [...commands, current].filter(({ words }) => words.length > 0);
}

function addWord(command: ShellCommand, word: string, redirect: string | undefined): void {
  if (redirect === undefined) command.words.push(word);
  else if (redirect === '<<<') command.inputText = word;
  else if (redirect === '<') command.inputFile = word;
}

function unquote(word: string): string {
  return word.replaceAll(
    PIECE,
    (_, single?: string, double?: string, escaped?: string) =>
      single ?? double?.replaceAll(/\\(["\\$`])/g, '$1') ?? escaped ?? '',
  );
}

export function quote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : quoteForShell(word);
}

export const ASSIGNMENT = /^([A-Za-z_]\w*)=([^]*)$/;

/** Joins words into a line. Variables and `{task}` stay open, to be filled in later. */
export function joinWords(words: readonly string[]): string {
  return words.map(quoteOpen).join(' ');
}

function quoteOpen(word: string): string {
  if (/^[\w:./=-]*(\{task\}|\$[A-Z_]+|\$\{[A-Z_]+(:-\w*)?\})$/.test(word)) return word;
  const [, name, value] = ASSIGNMENT.exec(word) ?? [];
  return name !== undefined && value ? `${name}=${quote(value)}` : quote(word);
}
